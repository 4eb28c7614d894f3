#pragma once

#include <memory>

#include "puzzles/families/blocks/blocks.h"
#include "puzzles/input/config/value.h"
#include "puzzles/model/puzzle.h"

namespace geodesic {

Blocks read_blocks(const Value& config);
Blocks read_rush_hour(const Value& config);

std::unique_ptr<Puzzle> make_puzzle(Blocks blocks);
std::unique_ptr<Referee> make_referee(const Blocks& blocks);

}  // namespace geodesic
