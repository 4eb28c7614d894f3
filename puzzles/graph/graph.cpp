#include "puzzles/graph/graph.h"

#include <algorithm>
#include <numeric>

namespace geodesic {

Graph::Graph(Names names, const std::vector<Edge>& edges)
    : names_(std::move(names)), row_begins_(names_.size() + 1) {
  std::vector<std::size_t> next(vertices() + 1);
  for (const auto& [a, b] : edges) {
    ++next[a];
    ++next[b];
  }
  std::partial_sum(next.begin(), next.end(), next.begin());

  // Rows fill from their ends, which leaves `next` at their beginnings.
  std::vector<Vertex> listed(2 * edges.size());
  for (const auto& [a, b] : edges) {
    listed[--next[a]] = b;
    listed[--next[b]] = a;
  }

  neighbours_.reserve(listed.size());
  for (Vertex vertex = 0; vertex < vertices(); ++vertex) {
    const std::span row(listed.data() + next[vertex], listed.data() + next[vertex + 1]);
    std::ranges::sort(row);
    std::ranges::unique_copy(row, std::back_inserter(neighbours_));
    row_begins_[vertex + 1] = neighbours_.size();
  }
}

bool Graph::joined(Vertex a, Vertex b) const {
  return std::ranges::binary_search(neighbours(a), b);
}

}  // namespace geodesic
