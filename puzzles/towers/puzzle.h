#pragma once

#include <memory>

#include "puzzles/puzzle.h"
#include "puzzles/towers/towers.h"

namespace geodesic {

// One that uses no rule of its own becomes the plain tower, which is faster.
std::unique_ptr<Puzzle> make_puzzle(Towers towers);

}  // namespace geodesic
