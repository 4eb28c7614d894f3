#pragma once

#include "puzzles/puzzle.h"

// The puzzle must outlive the streams.

namespace geodesic {

MoveStream moves_along(const Puzzle& puzzle, Path path);

// The same moves, passed through the puzzle's referee. They throw std::logic_error unless they are
// a solution of this length.
MoveStream refereed(const Puzzle& puzzle, MoveStream moves, const Integer& length);

}  // namespace geodesic
