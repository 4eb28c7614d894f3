#pragma once

#include <cstddef>
#include <vector>

#include "engine/runtime/runtime.h"
#include "puzzles/graph/graph.h"

namespace geodesic {

// No independent set that avoids the marked vertices is larger than this. Takes about linear time.
std::size_t independence_bound(const Graph& graph, const std::vector<bool>& removed,
                               Runtime& runtime);

// A smaller graph, whose largest independent set has exactly `taken` vertices fewer.
struct Kernel {
  Graph graph;
  std::size_t taken;
};

// The kernel of the graph without the marked vertices. Takes about linear time.
Kernel independence_kernel(const Graph& graph, const std::vector<bool>& removed, Runtime& runtime);

}  // namespace geodesic
