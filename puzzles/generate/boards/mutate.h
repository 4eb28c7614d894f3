#pragma once

#include <cstdint>

#include "puzzles/generate/boards/small_board.h"
#include "puzzles/generate/dice.h"

namespace geodesic::boards {

// A board to anneal from, with so many tokens. It meets the brief, and its goal is its start.
SmallPuzzle first_puzzle(const Brief& brief, std::uint32_t tokens, Dice& dice);

// Changes the graph or the start a little. The result may break any rule, and its goal, moves
// and idle vertices are out of date.
void mutate(SmallPuzzle& puzzle, const Brief& brief, Dice& dice);

}  // namespace geodesic::boards
