#pragma once

#include <array>
#include <vector>

#include "engine/sat/solver.h"

namespace geodesic {

// Literals that put one event before another. What the true ones say must have no cycle. It keeps a
// topological order by the method of Pearce and Kelly, which backtracking leaves valid.
class OrderTheory final : public Theory {
 public:
  using Event = std::uint32_t;
  struct Precedence {
    Event earlier = kNone, later = kNone;
  };

  explicit OrderTheory(SatSolver& solver) : solver_(solver) { solver.add_theory(*this); }

  // `time` is the witness's. The event comes after `previous`, whatever else holds.
  Event add_event(double time, std::optional<Event> previous);

  // True just if the precedence holds.
  Literal add_order(Precedence precedence);
  // It implies both precedences.
  Literal add_implying(bool witness, Precedence first, Precedence second = {kNone, kNone});
  // It implies nothing, but is best decided as the precedence stands.
  Literal add_following(bool witness, Precedence precedence);

  // In a model, the events in an order that it allows.
  std::uint32_t place(Event event) const { return nodes_[event].place; }

  bool assume(Literal literal, std::size_t position, Clause& conflict) override;
  void backtrack(std::size_t position) override;
  std::optional<bool> preference(std::uint32_t variable) const override;

 private:
  static constexpr Event kNone = UINT32_MAX;

  enum class Kind : std::uint8_t { order, implying, following };
  struct Atom {
    Kind kind = Kind::following;
    std::array<Precedence, 2> precedences;
  };
  struct Arc {
    Event other;
    Literal cause;
  };
  struct Node {
    std::uint32_t place;
    double time;
    absl::InlinedVector<Arc, 2> later = {};
    absl::InlinedVector<Event, 4> earlier = {};
    std::uint64_t search = 0;  // the last that reached it
    Arc reached_by = {};
  };

  Literal add_atom(bool witness, const Atom& atom);
  bool holds_in_witness(Precedence precedence) const;
  bool reorder(Precedence precedence, Literal cause, Clause& conflict);

  SatSolver& solver_;
  std::vector<Node> nodes_;
  std::vector<Atom> atoms_;                                  // by variable
  std::vector<std::pair<std::size_t, Precedence>> assumed_;  // with their positions on the trail
  std::uint64_t search_ = 0;
  std::vector<Event> ahead_, behind_;
  std::vector<std::uint32_t> places_;
};

}  // namespace geodesic
