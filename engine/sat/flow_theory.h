#pragma once

#include <array>
#include <vector>

#include "engine/sat/solver.h"

namespace geodesic {

// Literals that bound the flow on the arcs of a network, whose supplies are those of the flow that
// it begins with. It keeps one flow within the bounds. If there is none, the bounds on a cut are
// the conflict (Hoffman's condition). That does the counting which clause learning is bad at.
class FlowTheory final : public Theory {
 public:
  using Arc = std::uint32_t;

  FlowTheory(SatSolver& solver, std::size_t nodes) : solver_(solver), nodes_(nodes) {
    solver.add_theory(*this);
  }

  // All arcs come before any search. `witness` is the flow in the solver's witness.
  Arc add_arc(std::uint32_t tail, std::uint32_t head, std::uint32_t flow, std::uint32_t witness);

  Literal at_least(Arc arc, std::uint32_t amount);
  // The greatest amount that has a literal.
  std::uint32_t highest(Arc arc) const { return literals_[arc].size(); }
  // In a model.
  std::uint32_t flow(Arc arc) const { return arcs_[arc].flow; }

  bool assume(Literal literal, std::size_t position, Clause& conflict) override;
  bool is_consistent(Clause& conflict) override;
  void backtrack(std::size_t position) override;
  std::optional<bool> preference(std::uint32_t variable) const override;

 private:
  struct State {
    std::uint32_t flow, least = 0, most = UINT32_MAX;
  };
  struct Bound {
    Arc arc = 0;
    std::uint32_t amount = 0;
  };
  // An arc as one of its ends sees it.
  struct Link {
    std::uint32_t other;
    Arc arc : 31;
    Arc leaves : 1;
  };
  struct Node {
    absl::InlinedVector<Link, 5> links;
    std::uint64_t search = 0;  // twice the last that reached it, plus the side
    Link reached_by = {};
  };
  struct Change {
    std::size_t position;
    Arc arc;
    std::uint32_t least, most;  // before it
  };

  bool repair(Arc arc, Clause& conflict);
  void explain_cut(int side, Clause& conflict);
  void augment(std::uint32_t node, int side);

  SatSolver& solver_;
  std::vector<Node> nodes_;
  std::vector<State> arcs_;
  std::vector<std::array<std::uint32_t, 2>> ends_;
  std::vector<std::uint32_t> witness_;
  std::vector<absl::InlinedVector<Literal, 2>> literals_;  // for the amounts from 1
  std::vector<Bound> bounds_;                              // by variable
  std::vector<Change> changes_;
  std::vector<Arc> broken_;  // includes all whose flow is out of bounds
  std::uint64_t search_ = 0, effort_ = 0;
  std::array<std::vector<std::uint32_t>, 2> queues_;  // from the surplus, and back from the lack
};

}  // namespace geodesic
