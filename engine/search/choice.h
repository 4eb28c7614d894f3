#pragma once

#include <string>

#include "engine/problem/problem.h"
#include "engine/problem/request.h"

// Which method serves a request. Both choices throw InputError if the request forces a method or a
// heuristic that the problem cannot support.

namespace geodesic {

struct Choice {
  Method method;       // automatic: the portfolio
  std::string reason;  // empty if the request forced the method
};

Choice choose_for_solve(const Problem& problem, const Request& request);
Choice choose_for_explore(const Problem& problem, const Request& request, std::size_t free_bytes);

// The other methods need a goal.
bool can_explore(Method method);

// Whether the dense search would beat a hashed one.
bool suits_dense(const Problem& problem);

}  // namespace geodesic
