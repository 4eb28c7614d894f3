#include "engine/problem/choose_heuristic.h"

#include <absl/strings/str_cat.h>

#include "engine/core/input_error.h"

namespace geodesic {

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
