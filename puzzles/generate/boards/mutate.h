#pragma once

#include <cstdint>

#include "puzzles/generate/boards/small_board.h"
#include "puzzles/generate/spec/rng.h"

namespace geodesic::boards {

// A board to anneal from, with so many tokens. It meets the spec, and its goal is its start.
SmallPuzzle first_puzzle(const Spec& spec, std::uint32_t tokens, Rng& rng);

// Changes the graph or the start a little. The result may break any rule, and its goal, moves
// and idle vertices are out of date.
void mutate(SmallPuzzle& puzzle, const Spec& spec, Rng& rng);

}  // namespace geodesic::boards
