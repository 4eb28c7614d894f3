#pragma once

#include <memory>

#include "puzzles/hanoi/hanoi.h"
#include "puzzles/puzzle.h"

namespace geodesic {

std::unique_ptr<Puzzle> make_puzzle(Hanoi hanoi);

}  // namespace geodesic
