#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "puzzles/graph/names.h"

namespace geodesic {

using Vertex = std::uint32_t;
using Edge = std::pair<Vertex, Vertex>;

// A simple undirected graph with named vertices, in compressed sparse rows.
class Graph {
 public:
  // Readers refuse more. An edge counts as often as it is listed.
  static constexpr Vertex kMostVertices = 1'000'000;
  static constexpr std::size_t kMostEdges = 100'000'000;

  // An edge may be given more than once, in either order. None may be a loop.
  Graph(Names names, const std::vector<Edge>& edges, Poll poll = never_stop);

  Vertex vertices() const { return names_.size(); }
  std::size_t edges() const { return neighbours_.size() / 2; }
  const Names& names() const { return names_; }

  // In increasing order.
  std::span<const Vertex> neighbours(Vertex vertex) const {
    return {neighbours_.data() + row_begins_[vertex], neighbours_.data() + row_begins_[vertex + 1]};
  }

  bool joined(Vertex a, Vertex b) const;

  // Adds a vertex without edges, unless there is one of that name.
  void add_vertex(const std::string& name);

 private:
  Names names_;
  std::vector<std::size_t> row_begins_;
  std::vector<Vertex> neighbours_;
};

// As a reader's messages give them.
std::string self_loop_at(const std::string& name);
std::string too_many_vertices();
std::string too_many_edges();

}  // namespace geodesic
