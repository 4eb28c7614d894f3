#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "engine/model/problem.h"
#include "puzzles/families/tiles/domain.h"
#include "puzzles/families/tiles/tiles.h"

namespace geodesic {

// The sum over the tiles of the rows and columns between each and its goal.
HeuristicOffer offer_manhattan(const Tiles& tiles,
                               const std::shared_ptr<const TilesDomain>& domain);
Estimate manhattan_distance(const Tiles& tiles);  // of the start

// The sum over disjoint groups of `size` tiles of the moves that each group needs on its own. The
// board has up to 36 cells, and is not a single line.
HeuristicOffer offer_patterns(const Tiles& tiles, const std::shared_ptr<const TilesDomain>& domain,
                              std::size_t size);

// All that suit the board.
std::vector<HeuristicOffer> offer_heuristics(const Tiles& tiles,
                                             const std::shared_ptr<const TilesDomain>& domain);

}  // namespace geodesic
