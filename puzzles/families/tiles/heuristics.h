#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "engine/model/problem.h"
#include "engine/patterns/pattern.h"
#include "puzzles/families/tiles/domain.h"
#include "puzzles/families/tiles/tiles.h"

namespace geodesic {

// The sum over the tiles of the rows and columns between each and its goal.
HeuristicOffer offer_manhattan(const Tiles& tiles,
                               const std::shared_ptr<const TilesDomain>& domain);

// True of boards of up to 36 cells, other than a single line.
bool has_patterns(const Tiles& tiles);

// The sum over disjoint groups of tiles of the moves that each group needs on its own. The board
// decides how large the groups are, up to `largest_group`.
HeuristicOffer offer_patterns(const Tiles& tiles, const std::shared_ptr<const TilesDomain>& domain,
                              std::size_t largest_group = 6);

// The moves that some tiles must make to reach `homes`, if all other tiles move for nothing. The
// entry of a placement is the sum of cell * cells^i over the tiles, where tile i belongs on
// homes[i]. The board has at most 64 cells.
Pattern tile_group_pattern(const Tiles& tiles, const std::vector<Cell>& homes);

}  // namespace geodesic
