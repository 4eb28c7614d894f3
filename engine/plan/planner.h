#pragma once

#include "engine/model/outcome.h"
#include "engine/model/problem.h"
#include "engine/model/request.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

// The engine's two entry points. A limit is an outcome, not an error. Both throw InputError, before
// any search, if the problem is malformed, or the request names a method or heuristic that it
// cannot support. No outcome depends on timing. Only where `auto` races several methods may the
// path, the method and the cost depend on the number of threads.

// A shortest path from the start to a goal, or proof that there is none.
Outcome solve(const Problem& problem, const Request& request, Runtime& runtime);

// Counts the states that the start can reach, by depth.
Outcome explore(const Problem& problem, const Request& request, Runtime& runtime);

// The name that users know: "auto", "bfs"...
std::string_view name_of(Method method);

// Throws InputError, listing the names, for an unknown one.
Method method_named(std::string_view name);

}  // namespace geodesic
