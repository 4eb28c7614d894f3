#include "puzzles/graph/graph.h"

#include <algorithm>
#include <numeric>

namespace geodesic {

Graph::Graph(Names names, const std::vector<Edge>& edges, Poll poll)
    : names_(std::move(names)), row_begins_(names_.size() + 1) {
  std::vector<std::size_t> next(vertices() + 1);
  for (const auto& [a, b] : edges) {
    poll();
    ++next[a];
    ++next[b];
  }
  std::partial_sum(next.begin(), next.end(), next.begin());

  // Rows fill from their ends, which leaves `next` at their beginnings.
  std::vector<Vertex> listed(2 * edges.size());
  for (const auto& [a, b] : edges) {
    poll();
    listed[--next[a]] = b;
    listed[--next[b]] = a;
  }

  // Listing each vertex in its neighbours' rows sorts the rows in linear time.
  neighbours_.resize(listed.size());
  std::vector<std::size_t> ends = next;
  for (Vertex vertex = 0; vertex < vertices(); ++vertex) {
    poll();
    for (std::size_t at = next[vertex]; at < next[vertex + 1]; ++at) {
      neighbours_[ends[listed[at]]++] = vertex;
    }
  }
  listed = std::vector<Vertex>();

  std::size_t kept = 0;
  for (Vertex vertex = 0; vertex < vertices(); ++vertex) {
    poll();
    for (std::size_t at = next[vertex]; at < next[vertex + 1]; ++at) {
      const bool repeated = kept > row_begins_[vertex] && neighbours_[kept - 1] == neighbours_[at];
      if (!repeated) neighbours_[kept++] = neighbours_[at];
    }
    row_begins_[vertex + 1] = kept;
  }
  neighbours_.resize(kept);
  neighbours_.shrink_to_fit();
}

bool Graph::joined(Vertex a, Vertex b) const {
  return std::ranges::binary_search(neighbours(a), b);
}

void Graph::add_vertex(const std::string& name) {
  names_.add(name);
  row_begins_.resize(vertices() + 1, neighbours_.size());
}

}  // namespace geodesic
