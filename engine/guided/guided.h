#pragma once

#include "engine/model/outcome.h"
#include "engine/model/problem.h"
#include "engine/model/request.h"
#include "engine/runtime/runtime.h"

// Searches that a heuristic guides. The first two run on one thread and tell the runtime their
// effort, so they can be lanes of a race. Under the heuristic "auto", each offer gets as long as
// the next would take to build, and one that does not fit in memory is passed over.

namespace geodesic {

// A heuristic that is built within this effort is not worth trying to do without.
inline constexpr std::uint64_t kSlightEffort = 1'000'000;

// A*: a shortest solution, or the proof that there is none.
void astar(const Problem& problem, const Request& request, Runtime& runtime, Outcome& outcome);

// Greedy search: some solution, optimal only if it meets the lower bound, or the proof that there
// is none. Once it has one, it briefly looks for a shorter one, and a limit only ends that.
// If it finds none within the depth limit, it claims nothing.
void find_any_path(const Problem& problem, const Request& request, Runtime& runtime,
                   Outcome& outcome);

// Breadth-first heuristic search (Zhou and Hansen): the parallel form of A*. It searches layer by
// layer and leaves out the states whose depth and estimate pass a bound, which it raises until the
// goal is within it.
void bfhs(const Problem& problem, const Request& request, Runtime& runtime, Outcome& outcome);

// Parallel iterative-deepening A*. A tree that is not finite never lets it prove that there is no
// solution. Under the heuristic "auto", it turns to a better offer once it has spent a share of
// what that costs.
void idastar(const Problem& problem, const Request& request, Runtime& runtime, Outcome& outcome);

}  // namespace geodesic
