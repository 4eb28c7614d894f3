#include "engine/plan/dry_run.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/breadth_first/ranked/ranked_bfs.h"
#include "engine/breadth_first/sweep.h"
#include "engine/plan/plan.h"
#include "engine/plan/planner.h"
#include "engine/runtime/machine.h"

namespace geodesic {
namespace {

// Of a breadth-first search: the states that it finds, and the bytes that it holds at most.
struct Size {
  double states, bytes;
};

// Runs the method on ever larger puzzles of the kind, and goes on at the rate of the last few.
std::optional<Size> extrapolate(Method method, const Question& question, Runtime& runtime) {
  constexpr std::uint64_t kEnoughEffort = 150'000'000;
  const std::size_t variables = question.problem.domain->layout().variables();
  const Request request{.method = method, .symmetry = question.request.symmetry, .path = false};
  std::vector<std::pair<Size, double>> sizes;  // each with its widest layer
  for (std::uint64_t effort = 0; effort < kEnoughEffort && sizes.size() + 1 < variables;) {
    const Problem smaller = question.problem.facts().smaller(sizes.size() + 1);
    Runtime own(runtime, 1, runtime.memory().available(), nullptr);
    const Outcome outcome =
        run_attempt(Plan::by(method, {question.verb, smaller, request}).attempts.front(), own);
    runtime.poll();
    if (outcome.limit) break;
    effort += std::max(own.effort(), outcome.cost.expanded);
    const double states = question.verb == Verb::explore
                              ? outcome.states.convert_to<double>()
                              : 2 * std::reduce(outcome.layers.begin(), outcome.layers.end(), 0.0);
    sizes.push_back({{states, 1.0 * own.memory().peak()}, 1.0 * std::ranges::max(outcome.layers)});
  }
  constexpr std::size_t kSpan = 3;
  if (sizes.size() <= kSpan) return std::nullopt;
  const auto& [last, last_width] = sizes.back();
  const auto& [earlier, earlier_width] = sizes.end()[-1 - kSpan];
  const double power = 1.0 * (variables - sizes.size()) / kSpan;
  const double more_states = std::pow(last.states / earlier.states, power);
  const double wider = std::pow(last_width / earlier_width, power);
  double bytes = last.bytes * (question.problem.domain->reversible() ? wider : more_states);
  if (question.verb == Verb::solve && question.request.path)
    bytes += std::min<double>(last.states * more_states, 2 * Sweep::kHistoryBytes);
  return Size{last.states * more_states, bytes};
}

// Of a search of the whole space.
std::optional<Size> size_by_count(Method method, const Question& question, Runtime& runtime) {
  constexpr double kWidestShare = 0.14;  // of the states, in a layer: from 0.07 to 0.25 as a rule
  const Problem& problem = question.problem;
  double states = problem.domain->state_bound();
  const double sweeps = question.verb == Verb::solve ? 2 : 1;
  if (problem.facts().bitmap) {
    const auto offer = problem.facts().bitmap(problem.start, *problem.goal, runtime);
    if (offer) states = offer->states;
    // Its links, and what the threads work in, come to about one sweep more.
    if (offer && method == Method::dense) return Size{states, (sweeps + 1) * offer->bytes};
    if (!offer) return std::nullopt;
  } else if (method == Method::dense && problem.ranking) {
    return Size{states, sweeps * RankedBfs::bytes_for(states)};
  }
  const bool is_counted = problem.facts().bitmap || problem.ranking || fills_its_layout(problem);
  if (states > 1e6 && (!is_counted || question.verb == Verb::solve)) return std::nullopt;
  const double held = problem.domain->reversible() ? 3 * kWidestShare * states : states;
  const double bytes_each = method == Method::dense ? 1 : 16 + 8.0 * problem.domain->words();
  return Size{states, held * bytes_each};
}

double bytes_of_tables(const Question& question) {
  const auto& [verb, problem, request] = question;
  double bytes = request.heuristic == "auto" ? 0 : choose_heuristic(problem, request)->bytes;
  for (const HeuristicOffer& offer : problem.heuristics) {
    if (request.heuristic == "auto" && offer.is_likely_needed) bytes = offer.bytes;
  }
  return 1.25 * bytes;  // with what goes with them
}

}  // namespace

Needs dry_run(const Question& question, Runtime& runtime) {
  const auto& [verb, problem, request] = question;
  check_request(question);
  const double held = resident_bytes();
  const std::optional<Method> settled = settled_method(question);
  if (verb == Verb::solve) {
    const Facts& facts = problem.facts();
    if (facts.closed_form && !settled) {
      if (const auto form = facts.closed_form(problem.start, *problem.goal, runtime))
        return {form->name, 0, held};
    }
    if (facts.reduce && (!settled || !entry_of(*settled).has(MethodEntry::reports_layers))) {
      const auto reduction = facts.reduce(problem.start, *problem.goal, runtime);
      if (reduction && (reduction->proof || reduction->parts.empty())) return {"proof", 0, held};
      if (reduction) {
        Problem largest = reduction->parts.back().problem();
        largest.known.reduce = nullptr;
        return dry_run({verb, largest, request}, runtime);
      }
    }
    if (problem.why_unsolvable && problem.why_unsolvable(runtime)) return {"proof", 0, held};
  }

  const Plan plan = make_plan(question, runtime);
  const Method method = plan.favourite;
  Needs needs{method == Method::automatic ? "portfolio" : std::string(name_of(method))};
  if (method == Method::idastar && choose_heuristic(problem, request) != nullptr &&
      choose_heuristic(problem, request)->build_tree)
    needs.memory_bytes = held + bytes_of_tables(question);
  if (!entry_of(method).has(MethodEntry::reports_layers) || runtime.max_depth()) return needs;

  std::optional<Size> size;
  const bool has_fixed_size = method == Method::dense && problem.ranking;
  if (problem.facts().smaller && !has_fixed_size) size = extrapolate(method, question, runtime);
  if (!size) size = size_by_count(method, question, runtime);
  if (!size || !std::isfinite(size->bytes + size->states)) return needs;
  needs.states = std::min(size->states, problem.domain->state_bound());
  // The other lanes of a race take what they can get to in the meantime.
  constexpr double kRivalBytesPerState = 12;
  const bool has_rivals = plan.attempts.size() > 3 && method != Method::dense;
  needs.memory_bytes =
      held + size->bytes + (has_rivals ? std::min(kRivalBytesPerState * *needs.states, 3e8) : 0);
  return needs;
}

}  // namespace geodesic
