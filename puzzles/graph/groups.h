#pragma once

#include <cstdint>
#include <vector>

#include "puzzles/graph/graph.h"

namespace geodesic {

// Disjoint sets of vertices, numbered from 0. A vertex may be in none.
struct Groups {
  static constexpr std::uint32_t kNone = UINT32_MAX;

  std::vector<std::uint32_t> of;  // for each vertex
  std::uint32_t count = 0;

  // Each in increasing order.
  std::vector<std::vector<Vertex>> members() const;
};

Groups components(const Graph& graph);

// Twins are joined to each other and to the same other vertices. A vertex may be alone in its
// class.
Groups twin_classes(const Graph& graph);

// The graph that each group induces. Vertices keep their names and their order.
std::vector<Graph> subgraphs(const Graph& graph, const Groups& groups, Poll poll);

// The side of each vertex, 0 or 1, if the graph is bipartite.
std::optional<std::vector<std::uint8_t>> bipartition(const Graph& graph);

}  // namespace geodesic
