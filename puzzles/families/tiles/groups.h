#pragma once

#include <vector>

#include "puzzles/families/tiles/tiles.h"

namespace geodesic {

using TileGroups = std::vector<std::vector<Cell>>;  // each tile stands as its home

// Parts all the tiles into groups of `size`, and one of the rest.
TileGroups choose_groups(const Tiles& tiles, std::size_t size);

// Each cell's image in a mirror that leaves the blank's home in place, or else the cell itself.
std::vector<Cell> mirror_of(const Tiles& tiles);

}  // namespace geodesic
