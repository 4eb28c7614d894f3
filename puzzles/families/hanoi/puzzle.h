#pragma once

#include <memory>

#include "puzzles/families/hanoi/domain.h"
#include "puzzles/model/puzzle.h"
#include "puzzles/scene/scene.h"

namespace geodesic {

Hanoi read_hanoi(const Value& config);

std::unique_ptr<Puzzle> make_puzzle(Hanoi hanoi);

Scene scene_of(const std::shared_ptr<const HanoiDomain>& domain);

}  // namespace geodesic
