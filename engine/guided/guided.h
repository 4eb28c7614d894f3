#pragma once

#include "engine/guided/search_tree.h"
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

// Parallel iterative-deepening A*. It keeps `outcome` true as it goes, and throws LimitReached at a
// limit. A tree that is not finite never lets it prove that there is no solution.
//
// It begins at the lower bound that `outcome` already holds, and gives up, returning false, after
// the round in which it passes `most_expanded` nodes.
bool deepen(SearchTree& tree, const State& start, Runtime& runtime, Outcome& outcome,
            std::uint64_t most_expanded = UINT64_MAX);

// IDA* with the heuristic that was asked for. Under "auto" the second best gets a short trial, so
// that an easy instance does not wait for the best one to be built.
void idastar(const Problem& problem, const Request& request, Runtime& runtime, Outcome& outcome);

}  // namespace geodesic
