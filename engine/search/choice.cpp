#include "engine/search/choice.h"

#include <absl/strings/str_cat.h>

#include "engine/core/input_error.h"

namespace geodesic {
namespace {

// A space of this many states is listed whole in a moment.
constexpr double kSmallSpace = 1e6;

}  // namespace

Choice choose_for_solve(const Problem& problem, const Request& request) {
  const HeuristicOffer* heuristic = choose_heuristic(problem, request);
  if (request.method == Method::bidirectional && !problem.goal) {
    throw InputError("bidirectional search needs a single goal state; use bfs");
  }
  if (request.method != Method::automatic) return {request.method, ""};

  if (request.heuristic != "auto") return {Method::idastar, "a heuristic was asked for"};
  if (heuristic != nullptr && heuristic->build_tree &&
      problem.domain->state_bound() > kSmallSpace) {
    return {Method::idastar, "the space is large, and its paths seldom meet again"};
  }
  if (!problem.goal) return {Method::bfs, "there are several goal states"};
  return {Method::bidirectional, "there is one goal state to search back from"};
}

Choice choose_for_explore(const Problem& problem, const Request& request) {
  choose_heuristic(problem, request);
  if (request.method == Method::automatic) return {Method::bfs, "it lists every layer"};
  if (request.method != Method::bfs) {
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
