#include "engine/analysis/whole_graph.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <stdexcept>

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

}  // namespace geodesic
