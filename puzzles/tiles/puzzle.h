#pragma once

#include <memory>

#include "puzzles/puzzle.h"
#include "puzzles/tiles/tiles.h"

namespace geodesic {

std::unique_ptr<Puzzle> make_puzzle(Tiles tiles);

}  // namespace geodesic
