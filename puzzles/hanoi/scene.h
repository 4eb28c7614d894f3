#pragma once

#include "puzzles/hanoi/hanoi.h"
#include "puzzles/render/scene.h"

namespace geodesic {

Scene scene_of(const Hanoi& hanoi);

}  // namespace geodesic
