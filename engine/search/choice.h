#pragma once

#include <string>

#include "engine/search/problem.h"
#include "engine/search/request.h"

// Which method and heuristic serve a request. All three throw InputError if the request forces one
// that the problem cannot support.

namespace geodesic {

struct Choice {
  Method method;       // automatic: the portfolio
  std::string reason;  // empty if the request forced the method
};

Choice choose_for_solve(const Problem& problem, const Request& request);
Choice choose_for_explore(const Problem& problem, const Request& request, std::size_t free_bytes);

// Whether the dense search would beat a hashed one.
bool suits_dense(const Problem& problem);

// Null if the problem offers none.
const HeuristicOffer* choose_heuristic(const Problem& problem, const Request& request);

}  // namespace geodesic
