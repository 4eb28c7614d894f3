#pragma once

#include <cstdint>
#include <vector>

#include "puzzles/generate/boards/small_board.h"

namespace geodesic::boards {

// Equal for two puzzles exactly if they differ only in the names of vertices and colours, or in
// which end is the start.
std::vector<Edge> canonical_form(const SmallPuzzle& puzzle, std::uint32_t colours);

}  // namespace geodesic::boards
