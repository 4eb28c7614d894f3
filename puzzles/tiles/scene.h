#pragma once

#include "puzzles/render/scene.h"
#include "puzzles/tiles/tiles.h"

namespace geodesic {

Scene scene_of(const Tiles& tiles);

}  // namespace geodesic
