#pragma once

#include <memory>

#include "engine/problem/problem.h"
#include "puzzles/tiles/domain.h"
#include "puzzles/tiles/tiles.h"

namespace geodesic {

// The sum over the tiles of the rows and columns between each and its goal.
HeuristicOffer offer_manhattan(const Tiles& tiles,
                               const std::shared_ptr<const TilesDomain>& domain);

}  // namespace geodesic
