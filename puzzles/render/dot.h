#pragma once

#include <string>

#include "puzzles/model/puzzle.h"

namespace geodesic {

// The states that the start reaches, in Graphviz's language, with a shortest solution in bold.
// Throws InputError if there are too many to draw.
std::string draw_state_graph(const Puzzle& puzzle, const std::string& title, Runtime& runtime);

struct GraphSize {
  std::size_t states, moves;
};

// Every state that the start reaches, the nearest first; nothing if there are more than `most`.
std::optional<std::vector<State>> reachable_states(const Problem& problem, GraphSize most,
                                                   Runtime& runtime);

}  // namespace geodesic
