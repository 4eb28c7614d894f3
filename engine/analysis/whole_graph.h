#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/model/problem.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

// Every state of a problem, whether the start reaches it or not, and every move between them.
class WholeGraph {
 public:
  using Node = std::uint32_t;  // in the order of the states

  static constexpr Node kMostStates = 4'000'000'000;

  // Null if there are more than `most_states`. The problem must have list_states.
  static std::unique_ptr<WholeGraph> of(const Problem& problem, Node most_states, Runtime& runtime);

  Node size() const { return states_.size() / words_; }
  std::uint64_t moves() const { return rows_[0].nodes.size(); }
  bool reversible() const { return reversible_; }

  StateView state(Node node) const { return {states_.data() + node * words_, words_}; }
  Node node_of(StateView wanted) const;

  std::span<const Node> neighbours(Node node, Direction direction) const {
    const Rows& rows = rows_[direction == Direction::backward && !reversible_ ? 1 : 0];
    return std::span(rows.nodes)
        .subspan(rows.begins[node], rows.begins[node + 1] - rows.begins[node]);
  }

 private:
  struct Rows {
    std::vector<std::uint64_t> begins;
    std::vector<Node> nodes;
    Reservation memory;
  };

  WholeGraph(const Domain& domain, Runtime& runtime);

  bool list_states(const Problem& problem, Node most_states, Runtime& runtime);
  void sort_states(Runtime& runtime);
  Rows link(const Domain& domain, Direction direction, Runtime& runtime) const;

  std::size_t words_;
  bool reversible_;
  std::vector<Word> states_;
  Reservation states_memory_;
  std::array<Rows, 2> rows_;
};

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
