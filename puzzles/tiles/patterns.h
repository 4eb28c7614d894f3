#pragma once

#include <cstddef>
#include <memory>

#include "engine/problem/problem.h"
#include "puzzles/tiles/domain.h"
#include "puzzles/tiles/tiles.h"

namespace geodesic {

// True of boards of up to 36 cells, other than a single line.
bool has_patterns(const Tiles& tiles);

// The sum over disjoint groups of tiles of the moves that each group needs on its own. The board
// decides how large the groups are, up to `largest_group`.
HeuristicOffer offer_patterns(const Tiles& tiles, const std::shared_ptr<const TilesDomain>& domain,
                              std::size_t largest_group = 6);

}  // namespace geodesic
