#include "engine/analysis/components.h"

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

// Kosaraju: against the order in which a forward search finishes them, each node that is still
// unmarked begins a component, which is all that leads to it.
std::size_t count_strong_components(const WholeGraph& graph, Runtime& runtime) {
  using Node = WholeGraph::Node;
  const Reservation memory(runtime.memory(), graph.size() * (3 * sizeof(Node) + 1));
  std::vector<bool> seen;
  std::vector<std::pair<Node, std::uint32_t>> stack;  // each with its neighbours tried so far
  std::vector<Node> finished;
  stack.reserve(graph.size());
  finished.reserve(graph.size());
  const auto search = [&](Node root, Direction direction) {
    if (seen[root]) return false;
    seen[root] = true;
    for (stack.emplace_back(root, 0); !stack.empty(); runtime.poll()) {
      const std::span<const Node> neighbours = graph.neighbours(stack.back().first, direction);
      if (stack.back().second == neighbours.size()) {
        if (direction == Direction::forward) finished.push_back(stack.back().first);
        stack.pop_back();
      } else if (const Node next = neighbours[stack.back().second++]; !seen[next]) {
        seen[next] = true;
        stack.emplace_back(next, 0);
      }
    }
    return true;
  };
  seen.assign(graph.size(), false);
  for (Node node = 0; node < graph.size(); ++node) search(node, Direction::forward);
  seen.assign(graph.size(), false);
  return std::count_if(finished.rbegin(), finished.rend(),
                       [&](Node node) { return search(node, Direction::backward); });
}

}  // namespace geodesic
