#include "engine/guided/guided.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <array>

#include "engine/guided/best_first.h"
#include "engine/model/problem.h"

namespace geodesic {
namespace {

using End = BestFirst::End;
using Weights = BestFirst::Weights;

constexpr std::uint64_t kNoLimit = UINT64_MAX;

constexpr Weights kGreedy{0, 1};
constexpr std::array<Weights, 5> kShortening{{{1, 10}, {1, 5}, {1, 3}, {1, 2}, {2, 3}}};
constexpr std::uint64_t kLeastShorteningEffort = 100'000'000;

// Returns whether it came to its end within `most_effort`.
bool settle(const Problem& problem, const Request& request, Guidance& guidance, Weights weights,
            std::uint64_t most_effort, Runtime& runtime, Outcome& outcome) {
  BestFirst search(problem, guidance, weights, runtime.max_depth().value_or(kNoLimit), runtime,
                   outcome);
  const End end = search.run(most_effort);
  if (end == End::found) search.report(request.path);
  if (end == End::exhausted) {
    // Only A* reaches each state by its shortest way, so only it proves that none is short enough.
    const bool is_exact = weights.depth == weights.estimate;
    if (search.was_cut_short() && !is_exact) return true;
    if (search.was_cut_short()) throw LimitReached(Limit::depth);
    outcome.set_unsolvable("the goal is not among the states that the start can reach");
  }
  return end != End::out_of_effort;
}

// Settles the question, and returns the guidance that did.
Guidance settle_with_best_offer(const Problem& problem, const Request& request, Weights weights,
                                Runtime& runtime, Outcome& outcome) {
  const auto settles = [&](Guidance& guidance, std::uint64_t most_effort) {
    return settle(problem, request, guidance, weights, most_effort, runtime, outcome);
  };
  const std::vector<HeuristicOffer>& offers = problem.heuristics;
  if (request.heuristic != "auto" || offers.empty()) {
    Guidance guidance(choose_heuristic(problem, request), runtime);
    settles(guidance, kNoLimit);
    return guidance;
  }

  std::size_t index = 0;
  while (index + 1 < offers.size() && offers[index + 1].build_effort <= kSlightEffort) ++index;
  Guidance guidance(&offers[index], runtime);
  for (; index + 1 < offers.size(); ++index) {
    const HeuristicOffer& better = offers[index + 1];
    try {
      if (settles(guidance, better.build_effort)) return guidance;
    } catch (const LimitReached& reached) {
      if (reached.limit() != Limit::memory) throw;
    }
    try {
      guidance = Guidance(&better, runtime);
      runtime.notice(
          absl::StrCat("heuristic ", better.name, ": ", offers[index].name, " is too slow here"));
    } catch (const LimitReached& reached) {
      if (reached.limit() != Limit::memory) throw;
      runtime.notice(
          absl::StrCat("heuristic ", offers[index].name, ": ", better.name, " needs more memory"));
      break;
    }
  }
  settles(guidance, kNoLimit);
  return guidance;
}

// Searches again with ever less greed, until a search takes more than `most_effort`.
void shorten(const Problem& problem, const Request& request, Guidance& guidance,
             std::uint64_t most_effort, Runtime& runtime, Outcome& outcome) {
  for (const Weights weights : kShortening) {
    if (outcome.optimal) return;
    const auto longest = static_cast<std::uint64_t>(outcome.length) - 1;
    BestFirst search(problem, guidance, weights, longest, runtime, outcome);
    const End end = search.run(most_effort);
    if (end == End::out_of_effort) return;
    if (end == End::found) search.report(request.path);
  }
}

}  // namespace

void astar(const Problem& problem, const Request& request, Runtime& runtime, Outcome& outcome) {
  settle_with_best_offer(problem, request, {}, runtime, outcome);
}

void find_any_path(const Problem& problem, const Request& request, Runtime& runtime,
                   Outcome& outcome) {
  const std::uint64_t effort_before = runtime.effort();
  Guidance guidance = settle_with_best_offer(problem, request, kGreedy, runtime, outcome);
  if (outcome.status != Status::solved) return;
  const std::uint64_t effort = std::max(runtime.effort() - effort_before, kLeastShorteningEffort);
  try {
    shorten(problem, request, guidance, effort, runtime, outcome);
  } catch (const LimitReached&) {
    // The solution in hand stands.
  }
}

}  // namespace geodesic
