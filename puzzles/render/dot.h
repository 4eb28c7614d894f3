#pragma once

#include <string>

#include "puzzles/puzzle.h"

namespace geodesic {

// The states that the start reaches, in Graphviz's language, with a shortest solution in bold.
// Throws InputError if there are too many to draw.
std::string draw_state_graph(const Puzzle& puzzle, const std::string& title, Runtime& runtime);

}  // namespace geodesic
