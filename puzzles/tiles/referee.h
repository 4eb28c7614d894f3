#pragma once

#include <memory>

#include "puzzles/referee.h"
#include "puzzles/tiles/tiles.h"

namespace geodesic {

std::unique_ptr<Referee> make_referee(const Tiles& tiles);

}  // namespace geodesic
