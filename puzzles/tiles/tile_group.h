#pragma once

#include <vector>

#include "engine/heuristic/pattern.h"
#include "puzzles/tiles/tiles.h"

namespace geodesic {

// The moves that some tiles must make to reach `homes`, if all other tiles move for nothing. The
// entry of a placement is the sum of cell * cells^i over the tiles, where tile i belongs on
// homes[i]. The board has at most 64 cells.
Pattern tile_group_pattern(const Tiles& tiles, const std::vector<Cell>& homes);

}  // namespace geodesic
