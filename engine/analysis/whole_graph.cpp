#include <algorithm>
#include <atomic>
#include <numeric>
#include <ranges>
#include <stdexcept>

#include "engine/analysis/whole_graph.h"
#include "engine/runtime/parallel_sort.h"

namespace geodesic {

WholeGraph::WholeGraph(const Domain& domain, Runtime& runtime)
    : words_(domain.words()), reversible_(domain.reversible()), states_memory_(runtime.memory()) {}

std::unique_ptr<WholeGraph> WholeGraph::of(const Problem& problem, Node most_states,
                                           Runtime& runtime) {
  std::unique_ptr<WholeGraph> graph(new WholeGraph(*problem.domain, runtime));
  if (!graph->list_states(problem, most_states, runtime)) return nullptr;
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

bool WholeGraph::list_states(const Problem& problem, Node most_states, Runtime& runtime) {
  constexpr std::size_t kStatesPerReport = 256;
  struct Part {
    std::vector<Word> states;
    Reservation memory;
    std::size_t offset = 0;
  };
  const auto& list_share = problem.facts().list_share;
  std::vector<Part> parts(list_share ? runtime.threads() : 1);
  std::atomic<std::size_t> reported = 0;
  runtime.parallel_for(parts.size(), [&](std::size_t share, int) {
    Part part{{}, Reservation(runtime.memory())};
    const auto keep = [&](StateView state) {
      runtime.poll();
      part.memory.make_room(part.states, state.size());
      part.states.insert(part.states.end(), state.begin(), state.end());
      return part.states.size() % (kStatesPerReport * words_) != 0 ||
             reported.fetch_add(kStatesPerReport) < most_states;
    };
    (list_share ? list_share({share, parts.size()}) : problem.list_states)(keep, runtime);
    parts[share] = std::move(part);
  });
  std::size_t words = 0;
  for (Part& part : parts) part.offset = std::exchange(words, words + part.states.size());
  if (words / words_ > most_states) return false;
  states_memory_.resize(words * sizeof(Word));
  states_.resize(words);
  runtime.parallel_for(parts.size(), [&](std::size_t share, int) {
    std::ranges::copy(parts[share].states, states_.data() + parts[share].offset);
  });
  return true;
}

void WholeGraph::sort_states(Runtime& runtime) {
  if (words_ == 1) return parallel_sort(states_, std::less(), runtime);
  const Reservation memory(runtime.memory(), size() * (sizeof(Node) + words_ * sizeof(Word)));
  std::vector<Node> order(size());
  std::iota(order.begin(), order.end(), 0);
  parallel_sort(
      order, [&](Node a, Node b) { return state_less(state(a), state(b)); }, runtime);
  std::vector<Word> sorted(states_.size());
  runtime.parallel_pieces(size(), [&](std::size_t at, std::size_t end) {
    for (; at < end; ++at) std::ranges::copy(state(order[at]), &sorted[at * words_]);
  });
  states_ = std::move(sorted);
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

// By a lock-free union-find, in which a part's root is its least node.
Components::Components(const WholeGraph& graph, Runtime& runtime)
    : nodes_memory_(runtime.memory(), graph.size() * sizeof(WholeGraph::Node)),
      spans_memory_(runtime.memory()),
      nodes_(graph.size()) {
  const Reservation memory(runtime.memory(), graph.size() * sizeof(Node));
  std::vector<std::atomic<Node>> parents(graph.size());
  const auto for_each_node = [&](auto visit) {
    runtime.parallel_pieces(graph.size(), [&](std::size_t node, std::size_t end) {
      for (; node < end; ++node) visit(static_cast<Node>(node));
    });
  };
  const auto root_of = [&](Node node) {
    for (Node parent = parents[node]; parent != node; parent = parents[node]) {
      const Node above = parents[parent];
      if (above != parent) parents[node].compare_exchange_weak(parent, above);
      node = above;
    }
    return node;
  };
  for_each_node(
      [&](Node node) { parents[node].store(nodes_[node] = node, std::memory_order_relaxed); });
  for_each_node([&](Node node) {
    for (const Node neighbour : graph.neighbours(node, Direction::forward)) {
      for (Node a = root_of(node), b = root_of(neighbour); a != b; a = root_of(a), b = root_of(b)) {
        Node higher = std::max(a, b);
        parents[higher].compare_exchange_strong(higher, std::min(a, b));
      }
    }
  });
  for_each_node([&](Node node) { parents[node] = root_of(node); });
  parallel_sort(
      nodes_,
      [&](Node a, Node b) {
        return std::pair<Node, Node>(parents[a], a) < std::pair<Node, Node>(parents[b], b);
      },
      runtime);

  for (auto begin = nodes_.begin(); begin != nodes_.end(); runtime.poll()) {
    const auto end = std::partition_point(begin, nodes_.end(),
                                          [&](Node node) { return parents[node] == *begin; });
    spans_memory_.make_room(spans_);
    spans_.push_back({static_cast<Node>(begin - nodes_.begin()), static_cast<Node>(end - begin)});
    begin = end;
  }
  parallel_sort(
      spans_, [](Span a, Span b) { return a.size != b.size ? a.size > b.size : a.begin < b.begin; },
      runtime);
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
