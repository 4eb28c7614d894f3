#pragma once

#include <memory>

#include "puzzles/families/tiles/tiles.h"
#include "puzzles/input/config/value.h"
#include "puzzles/model/puzzle.h"
#include "puzzles/scene/scene.h"

namespace geodesic {

Tiles read_tiles(const Value& config);

std::unique_ptr<Referee> make_referee(const Tiles& tiles);

Scene scene_of(const Tiles& tiles);

std::unique_ptr<Puzzle> make_puzzle(Tiles tiles);

}  // namespace geodesic
