#pragma once

#include "engine/model/outcome.h"
#include "engine/model/problem.h"
#include "engine/model/request.h"
#include "engine/runtime/runtime.h"

// Best-first searches. They run on one thread and tell the runtime their effort, so they can be
// lanes of a race. Under the heuristic "auto", each offer gets as long as the next would take to
// build, and one that does not fit in memory is passed over.

namespace geodesic {

// A*: a shortest solution, or the proof that there is none.
void astar(const Problem& problem, const Request& request, Runtime& runtime, Outcome& outcome);

// Greedy search: some solution, optimal only if it meets the lower bound, or the proof that there
// is none. Once it has one, it briefly looks for a shorter one, and a limit only ends that.
// If it finds none within the depth limit, it claims nothing.
void find_any_path(const Problem& problem, const Request& request, Runtime& runtime,
                   Outcome& outcome);

}  // namespace geodesic
