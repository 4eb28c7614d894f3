#include "engine/graph/components.h"

#include <algorithm>

namespace geodesic {

Components::Components(const WholeGraph& graph, Runtime& runtime)
    : nodes_memory_(runtime.memory(), graph.size() * (sizeof(WholeGraph::Node) + 1)),
      spans_memory_(runtime.memory()) {
  using Node = WholeGraph::Node;
  nodes_.reserve(graph.size());
  std::vector<bool> seen(graph.size());
  const auto visit = [&](Node node) {
    if (!seen[node]) nodes_.push_back(node);
    seen[node] = true;
  };
  for (Node root = 0; root < graph.size(); ++root) {
    if (seen[root]) continue;
    const Node begin = nodes_.size();
    visit(root);
    for (Node next = begin; next < nodes_.size(); ++next) {
      runtime.poll();
      std::ranges::for_each(graph.neighbours(nodes_[next], Direction::forward), visit);
      std::ranges::for_each(graph.neighbours(nodes_[next], Direction::backward), visit);
    }
    spans_memory_.make_room(spans_);
    spans_.push_back({begin, static_cast<Node>(nodes_.size() - begin)});
  }
  std::ranges::sort(spans_, [](Span a, Span b) {
    return a.size != b.size ? a.size > b.size : a.begin < b.begin;
  });
}

}  // namespace geodesic
