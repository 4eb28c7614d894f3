#pragma once

#include "engine/problem/problem.h"
#include "puzzles/tiles/tiles.h"

namespace geodesic {

// Renaming the tiles keeps the moves, so boards differ only in where their blank is.
LikeComponents like_components(const Tiles& tiles, const Layout& layout);

}  // namespace geodesic
