#include <algorithm>
#include <numeric>
#include <ranges>
#include <stdexcept>

#include "engine/analysis/whole_graph.h"

namespace geodesic {

WholeGraph::WholeGraph(const Domain& domain, Runtime& runtime)
    : words_(domain.words()), reversible_(domain.reversible()), states_memory_(runtime.memory()) {}

std::unique_ptr<WholeGraph> WholeGraph::of(const Problem& problem, Node most_states,
                                           Runtime& runtime) {
  std::unique_ptr<WholeGraph> graph(new WholeGraph(*problem.domain, runtime));
  const auto keep = [&](StateView state) {
    runtime.poll();
    graph->states_memory_.make_room(graph->states_, state.size());
    graph->states_.insert(graph->states_.end(), state.begin(), state.end());
    return graph->size() <= most_states;
  };
  problem.list_states(keep, runtime);
  if (graph->size() > most_states) return nullptr;

  graph->sort_states(runtime);
  graph->rows_[0] = graph->link(*problem.domain, Direction::forward, runtime);
  if (!graph->reversible_) {
    graph->rows_[1] = graph->link(*problem.domain, Direction::backward, runtime);
  }
  return graph;
}

WholeGraph::Node WholeGraph::node_of(StateView wanted) const {
  const Node node =
      *std::ranges::partition_point(std::views::iota(Node{0}, size()),
                                    [&](Node each) { return state_less(state(each), wanted); });
  if (node == size() || !same_state(state(node), wanted)) {
    throw std::logic_error("a move leads to a state that is not listed");
  }
  return node;
}

void WholeGraph::sort_states(Runtime& runtime) {
  const Reservation memory(runtime.memory(), size() * (sizeof(Node) + words_ * sizeof(Word)));
  std::vector<Node> order(size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](Node a, Node b) {
    runtime.poll();
    return state_less(state(a), state(b));
  });
  std::vector<Word> sorted;
  sorted.reserve(states_.size());
  for (const Node node : order) {
    runtime.poll();
    sorted.insert(sorted.end(), state(node).begin(), state(node).end());
  }
  states_ = std::move(sorted);
  states_memory_.resize(states_.size() * sizeof(Word));
}

WholeGraph::Rows WholeGraph::link(const Domain& domain, Direction direction,
                                  Runtime& runtime) const {
  constexpr std::size_t kBlock = 1024;
  const auto for_each_move = [&](auto visit) {
    runtime.parallel_for((size() + kBlock - 1) / kBlock, [&](std::size_t block, int) {
      std::size_t node = block * kBlock;
      Children children(words_, [&](StateBatch states) {
        runtime.poll();
        for_each_state(states, words_, [&](StateView child) { visit(node, child); });
      });
      for (; node < std::min<std::size_t>(size(), (block + 1) * kBlock); ++node) {
        domain.expand(state(node), direction, children);
        children.flush();
      }
    });
  };

  // Entry n + 1 counts the moves of node n, then is where they begin, and at last where they end.
  Rows rows{{}, {}, Reservation(runtime.memory(), (size() + 1) * sizeof(std::uint64_t))};
  rows.begins.resize(size() + 1);
  for_each_move([&](Node node, StateView) { ++rows.begins[node + 1]; });
  std::uint64_t moves = 0;
  for (std::uint64_t& begin : rows.begins) moves += std::exchange(begin, moves);
  rows.memory.resize(rows.memory.bytes() + moves * sizeof(Node));
  rows.nodes.resize(moves);
  for_each_move(
      [&](Node node, StateView child) { rows.nodes[rows.begins[node + 1]++] = node_of(child); });
  return rows;
}

Components::Components(const WholeGraph& graph, Runtime& runtime)
    : nodes_memory_(runtime.memory(), graph.size() * (sizeof(WholeGraph::Node) + 1)),
      spans_memory_(runtime.memory()) {
  nodes_.reserve(graph.size());
  std::vector<bool> seen(graph.size());
  const auto visit = [&](WholeGraph::Node node) {
    if (!seen[node]) nodes_.push_back(node);
    seen[node] = true;
  };
  for (WholeGraph::Node root = 0; root < graph.size(); ++root) {
    if (seen[root]) continue;
    const WholeGraph::Node begin = nodes_.size();
    visit(root);
    for (WholeGraph::Node next = begin; next < nodes_.size(); ++next) {
      runtime.poll();
      std::ranges::for_each(graph.neighbours(nodes_[next], Direction::forward), visit);
      std::ranges::for_each(graph.neighbours(nodes_[next], Direction::backward), visit);
    }
    spans_memory_.make_room(spans_);
    spans_.push_back({begin, static_cast<WholeGraph::Node>(nodes_.size() - begin)});
  }
  std::ranges::sort(spans_, [](Span a, Span b) {
    return a.size != b.size ? a.size > b.size : a.begin < b.begin;
  });
}

// Kosaraju: against the order in which a forward search finishes them, each node that is still
// unmarked begins a component, which is all that leads to it.
std::size_t count_strong_components(const WholeGraph& graph, Runtime& runtime) {
  const Reservation memory(runtime.memory(), graph.size() * (3 * sizeof(WholeGraph::Node) + 1));
  std::vector<bool> seen;
  std::vector<std::pair<WholeGraph::Node, std::uint32_t>>
      stack;  // each with its neighbours tried so far
  std::vector<WholeGraph::Node> finished;
  stack.reserve(graph.size());
  finished.reserve(graph.size());
  const auto search = [&](WholeGraph::Node root, Direction direction) {
    if (seen[root]) return false;
    seen[root] = true;
    for (stack.emplace_back(root, 0); !stack.empty(); runtime.poll()) {
      const std::span<const WholeGraph::Node> neighbours =
          graph.neighbours(stack.back().first, direction);
      if (stack.back().second == neighbours.size()) {
        if (direction == Direction::forward) finished.push_back(stack.back().first);
        stack.pop_back();
      } else if (const WholeGraph::Node next = neighbours[stack.back().second++]; !seen[next]) {
        seen[next] = true;
        stack.emplace_back(next, 0);
      }
    }
    return true;
  };
  seen.assign(graph.size(), false);
  for (WholeGraph::Node node = 0; node < graph.size(); ++node) search(node, Direction::forward);
  seen.assign(graph.size(), false);
  return std::count_if(finished.rbegin(), finished.rend(),
                       [&](WholeGraph::Node node) { return search(node, Direction::backward); });
}

}  // namespace geodesic
