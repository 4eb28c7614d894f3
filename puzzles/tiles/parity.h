#pragma once

#include <optional>
#include <string>

#include "puzzles/tiles/tiles.h"

namespace geodesic {

// Why the goal cannot be reached. Where this finds no reason, it can be.
std::optional<std::string> why_unsolvable(const Tiles& tiles);

}  // namespace geodesic
