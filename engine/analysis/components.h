#pragma once

#include <span>
#include <vector>

#include "engine/analysis/whole_graph.h"

namespace geodesic {

// The parts of a graph that no move joins in either direction, the largest first.
class Components {
 public:
  Components(const WholeGraph& graph, Runtime& runtime);

  std::size_t size() const { return spans_.size(); }
  std::span<const WholeGraph::Node> operator[](std::size_t index) const {
    return std::span(nodes_).subspan(spans_[index].begin, spans_[index].size);
  }

 private:
  struct Span {
    WholeGraph::Node begin, size;
  };

  Reservation nodes_memory_;
  Reservation spans_memory_;
  std::vector<WholeGraph::Node> nodes_;
  std::vector<Span> spans_;
};

// The number of largest parts whose states all lead to each other.
std::size_t count_strong_components(const WholeGraph& graph, Runtime& runtime);

}  // namespace geodesic
