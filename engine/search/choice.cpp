#include "engine/search/choice.h"

#include <absl/strings/str_cat.h>

#include "engine/core/input_error.h"
#include "engine/dense/geometry.h"
#include "engine/search/rank_wave.h"

namespace geodesic {
namespace {

// A space of this many states is listed whole in a moment.
constexpr double kSmallSpace = 1e6;

bool has_dense_rules(const Problem& problem) {
  return problem.rules && Geometry::fits(problem.domain->layout());
}

// A bitmap wastes the bits of combinations that are not states.
bool suits_dense(const Problem& problem) {
  const double states = problem.domain->state_bound();
  return has_dense_rules(problem) && states > kSmallSpace &&
         2 * states >= problem.domain->layout().combinations();
}

bool has_only_ranks(const Problem& problem) { return problem.ranking && !problem.rules; }

bool suits_ranks(const Problem& problem, std::size_t free_bytes) {
  const double states = problem.domain->state_bound();
  return has_only_ranks(problem) && states > kSmallSpace &&
         RankWave::bytes_for(states) <= free_bytes;
}

constexpr const char* kWhyDense = "the space is large, and its states fill a bitmap";

void check_dense(const Problem& problem, const Request& request) {
  if (request.method != Method::dense || has_dense_rules(problem) || has_only_ranks(problem))
    return;
  throw InputError("this puzzle has too many states to number for dense; use bfs");
}

}  // namespace

Choice choose_for_solve(const Problem& problem, const Request& request) {
  const HeuristicOffer* heuristic = choose_heuristic(problem, request);
  if (request.method == Method::bidirectional && !problem.goal) {
    throw InputError("bidirectional search needs a single goal state; use bfs");
  }
  check_dense(problem, request);
  if (request.method != Method::automatic) return {request.method, ""};

  if (request.heuristic != "auto") return {Method::idastar, "a heuristic was asked for"};
  if (heuristic != nullptr && heuristic->build_tree &&
      problem.domain->state_bound() > kSmallSpace) {
    return {Method::idastar, "the space is large, and its paths seldom meet again"};
  }
  if (problem.goal && suits_dense(problem)) return {Method::dense, kWhyDense};
  if (!problem.goal) return {Method::bfs, "there are several goal states"};
  return {Method::bidirectional, "there is one goal state to search back from"};
}

Choice choose_for_explore(const Problem& problem, const Request& request, std::size_t free_bytes) {
  choose_heuristic(problem, request);
  check_dense(problem, request);
  if (request.method == Method::automatic) {
    if (suits_dense(problem) || suits_ranks(problem, free_bytes)) return {Method::dense, kWhyDense};
    return {Method::bfs, "it lists every layer"};
  }
  if (request.method != Method::bfs && request.method != Method::dense) {
    throw InputError(absl::StrCat(std::string(name_of(request.method)),
                                  " looks for a goal and cannot explore; use bfs"));
  }
  return {request.method, ""};
}

const HeuristicOffer* choose_heuristic(const Problem& problem, const Request& request) {
  if (request.heuristic == "auto") {
    return problem.heuristics.empty() ? nullptr : &problem.heuristics.back();
  }
  std::string names = "auto";
  for (const HeuristicOffer& offer : problem.heuristics) {
    if (offer.name == request.heuristic) return &offer;
    absl::StrAppend(&names, ", ", offer.name);
  }
  throw InputError(
      absl::StrCat("this puzzle has no heuristic '", request.heuristic, "'; it has ", names));
}

}  // namespace geodesic
