#pragma once

#include "puzzles/config/value.h"
#include "puzzles/tiles/tiles.h"

namespace geodesic {

Tiles read_tiles(const Value& config);

}  // namespace geodesic
