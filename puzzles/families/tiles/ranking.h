#pragma once

#include <memory>

#include "engine/model/ranking.h"
#include "puzzles/families/tiles/tiles.h"

namespace geodesic {

// True of boards of up to 16 cells, and of single lines.
bool can_rank(const Tiles& tiles);

// Numbers the positions that the start can reach.
std::shared_ptr<const Ranking> make_ranking(const Tiles& tiles);

}  // namespace geodesic
