#pragma once

#include "engine/core/outcome.h"
#include "engine/problem/problem.h"
#include "engine/problem/request.h"
#include "engine/runtime/runtime.h"

// The engine's two entry points. A limit is an outcome, not an error. Both throw InputError, before
// any search, if the problem is malformed, or the request forces a method or heuristic that it
// cannot support. For a given request, the outcome does not depend on timing or on the number of
// threads.

namespace geodesic {

// A shortest path from the start to a goal, or proof that there is none.
Outcome solve(const Problem& problem, const Request& request, Runtime& runtime);

// Counts the states that the start can reach, by depth.
Outcome explore(const Problem& problem, const Request& request, Runtime& runtime);

}  // namespace geodesic
