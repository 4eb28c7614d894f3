#pragma once

#include <optional>
#include <string>

#include "engine/model/problem.h"
#include "puzzles/families/tiles/tiles.h"

namespace geodesic {

// Why the goal cannot be reached. Where this finds no reason, it can be.
std::optional<std::string> why_unsolvable(const Tiles& tiles);

// Renaming the tiles keeps the moves, so boards differ only in where their blank is.
LikeComponents like_components(const Tiles& tiles, const Layout& layout);

}  // namespace geodesic
