#pragma once

#include <string>
#include <vector>

#include "engine/model/problem.h"
#include "engine/runtime/runtime.h"
#include "puzzles/model/puzzle.h"
#include "puzzles/scene/scene.h"

// A scene in SVG. The colours are attributes, which every viewer shows; the classes let the page's
// style sheet override them.

namespace geodesic {

// The places and links.
std::string draw_board(const Scene& scene);

// Around the origin.
std::string draw_piece(const Scene::Piece& piece);

struct PlacedPiece {
  const Scene::Piece& piece;
  const Scene::Place& place;
  Point at;
};
std::vector<PlacedPiece> pieces_in(const Scene& scene, const Layout& layout, StateView state);

// The dashed outline of a piece where the goal has it. Not for tiles, which fill their board.
std::string draw_target(const Scene& scene, const PlacedPiece& target);

// The board, and the pieces where `state` has them.
std::string draw_state(const Scene& scene, const Layout& layout, StateView state);

// A whole file: the start beside the goal, or above it if the board is wide.
std::string draw_picture(const Scene& scene, const Problem& whole, const std::string& title,
                         Runtime& runtime);

// The states that the start reaches, in Graphviz's language, with a shortest solution in bold.
// Throws InputError if there are too many to draw.
std::string draw_state_graph(const Puzzle& puzzle, const std::string& title, Runtime& runtime);

struct GraphSize {
  std::size_t states, moves;
};

// Every state that the start reaches, the nearest first; nothing if there are more than `most`.
std::optional<std::vector<State>> reachable_states(const Problem& problem, GraphSize most,
                                                   Runtime& runtime);

// A puzzle's goal, or its set of goals, as pictures and pages need it. Both functions throw
// InputError if neither the scene nor the problem describes the set.

// The state to draw as the goal.
State goal_to_show(const Scene& scene, const Problem& problem, Runtime& runtime);

Demand demand_of(Rule::Test test, const Layout& layout);

// A state is a goal if it meets all the demands of one of these lists.
std::vector<std::vector<Demand>> goal_demands(const Scene& scene, const Problem& problem,
                                              Runtime& runtime);

}  // namespace geodesic
