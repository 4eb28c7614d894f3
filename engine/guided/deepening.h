#pragma once

#include <optional>
#include <vector>

#include "engine/cluster/cluster.h"
#include "engine/guided/search_tree.h"

// A pass of IDA* searches in rounds. A round takes the leftmost branches, threads and ranks share
// them, and each is searched for a fixed allowance of nodes and hands back what is left of it. The
// rounds depend only on the work done so far, so the solution and the node counts are the same on
// any number of threads and ranks. They grow with that work, which keeps many threads busy while
// the last round adds little to the total.

namespace geodesic {

struct Deepening {
  std::uint64_t most_generated = UINT64_MAX;  // it gives up after the round that passes this

  // Whether to find the first solution in depth-first order, which is the same under any heuristic.
  bool wants_first = false;

  Cluster* cluster = nullptr;  // only for a tree that prunes no duplicates
};

// Begins at the lower bound that `outcome` holds, and keeps that true. Returns false if it gives
// up.
bool deepen(SearchTree& tree, const State& start, const Deepening& how, Runtime& runtime,
            Outcome& outcome);

}  // namespace geodesic
