#pragma once

#include <optional>
#include <ranges>
#include <span>
#include <vector>

#include "engine/anytime/anytime.h"
#include "engine/runtime/runtime.h"
#include "puzzles/families/tokens/model/tokens.h"

namespace geodesic {

// A sliding puzzle, with its graph as pairs of opposite arcs. A token may follow an arc that
// carries its colour, if no other token is near the arc's head.
class SlideBoard {
 public:
  using Arc = std::uint32_t;

  SlideBoard(Tokens tokens, Runtime& runtime);

  Vertex vertices() const { return first_arcs_.size() - 1; }
  Arc arc_count() const { return heads_.size(); }
  Colour colours() const { return starts_.size(); }  // counting the empty one
  const std::vector<Vertex>& starts(Colour colour) const { return starts_[colour]; }
  const std::vector<Vertex>& goals(Colour colour) const { return goals_[colour]; }
  Colour start_on(Vertex vertex) const { return tokens_.start[vertex]; }
  Colour goal_on(Vertex vertex) const { return tokens_.goal[vertex]; }
  // The colour that all tokens have, if they have but one.
  std::optional<Colour> only_colour() const { return only_colour_; }

  auto arcs(Vertex tail) const {
    return std::views::iota(first_arcs_[tail], first_arcs_[tail + 1]);
  }
  Vertex head(Arc arc) const { return heads_[arc]; }
  Vertex tail(Arc arc) const { return heads_[opposites_[arc]]; }
  Arc opposite(Arc arc) const { return opposites_[arc]; }
  Arc arc_between(Vertex tail, Vertex head) const;
  bool carries(Arc arc, Colour colour) const {
    return kinds_.empty() || (kinds_[arc] != nullptr && kinds_[arc]->admits(colour));
  }

  // The vertex itself, and those whose tokens block it.
  std::span<const Vertex> near(Vertex vertex) const {
    return {&near_[first_near_[vertex]], first_near_[vertex + 1] - first_near_[vertex]};
  }
  bool every_edge_blocks() const { return near_.size() == vertices() + heads_.size(); }

  // If the graph is bipartite, the side of each vertex.
  const std::optional<std::vector<std::uint8_t>>& sides() const { return sides_; }

 private:
  Tokens tokens_;
  Reservation memory_;
  std::vector<std::vector<Vertex>> starts_, goals_;
  std::optional<Colour> only_colour_;
  std::vector<Arc> first_arcs_, opposites_;
  std::vector<Vertex> heads_;
  std::vector<const EdgeKind*>
      kinds_;  // null where an arc carries nothing; empty if all are ordinary
  std::vector<std::uint32_t> first_near_;
  std::vector<Vertex> near_;
  std::optional<std::vector<std::uint8_t>> sides_;
};

// Each colour moves as a least-cost flow would, through the other tokens. The flow's potentials p
// give a slide from u to v the waste 1 + p(u) - p(v), which is never negative. The sum telescopes,
// so every solution has `base` moves plus its waste.
struct Relaxation {
  using Potential = std::int32_t;
  // Of a vertex from which a colour can reach no goal.
  static constexpr Potential kDead = -(1 << 29);

  std::uint64_t base = 0;
  // By colour and vertex. Unless the board suits slots, each is as low as it can be, so that a way
  // without waste leads from every vertex to a goal.
  std::vector<std::vector<Potential>> potentials;
  std::vector<std::int32_t> flow;  // if there is only one colour: the net flow along each arc
  std::vector<Vertex> ends;        // by start vertex: the goal that the flow takes its token to
  Reservation memory;

  // Nothing if some colour has no such flow, and so the puzzle no solution.
  static std::optional<Relaxation> of(const SlideBoard& board, Runtime& runtime);
};

// What the prover tells the improver.
struct Advice {
  // The moves of a model, each from the vertex where its token starts. A token that the model does
  // not bring to a goal has one move, which stays there.
  std::optional<Transfers> draft;
  // Waste counts at a site: the vertex that the slide leaves if the board suits slots, and
  // otherwise the token's start. Sites that cores join make a jam, named by one of them.
  std::vector<Vertex> jams;
  std::vector<int> least_wastes;  // by jam
};

inline bool suits_slots(const SlideBoard& board) {
  return board.only_colour() && board.every_edge_blocks();
}

}  // namespace geodesic
