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

  void sort_states(Runtime& runtime);
  Rows link(const Domain& domain, Direction direction, Runtime& runtime) const;

  std::size_t words_;
  bool reversible_;
  std::vector<Word> states_;
  Reservation states_memory_;
  std::array<Rows, 2> rows_;
};

}  // namespace geodesic
