#pragma once

#include <cstddef>
#include <vector>

#include "engine/runtime/runtime.h"
#include "puzzles/graph/graph.h"

namespace geodesic {

// Why a bound holds. A vertex that stands for a fold goes by the fold's middle.
struct BoundEvidence {
  // In order. One vertex is taken, since it has no neighbour; of two, the second is dropped, since
  // the first could stand in for it; and of three, the last two are folded into the first.
  std::vector<std::vector<Vertex>> shrinks;

  // These cover what is left.
  std::vector<std::vector<Vertex>> cliques, cycles;
};

// No independent set that avoids the marked vertices is larger than this. Takes about linear time.
std::size_t independence_bound(const Graph& graph, const std::vector<bool>& removed,
                               Runtime& runtime, BoundEvidence* evidence = nullptr);

// A smaller graph, whose largest independent set has exactly `taken` vertices fewer.
struct Kernel {
  Graph graph;
  std::size_t taken;
  std::vector<Vertex> origins;  // of its vertices, as BoundEvidence names them
};

// The kernel of the graph without the marked vertices. Takes about linear time.
Kernel independence_kernel(const Graph& graph, const std::vector<bool>& removed, Runtime& runtime,
                           BoundEvidence* evidence = nullptr);

}  // namespace geodesic
