#pragma once

#include <memory>

#include "puzzles/hanoi/hanoi.h"
#include "puzzles/referee.h"

namespace geodesic {

std::unique_ptr<Referee> make_referee(const Hanoi& hanoi);

}  // namespace geodesic
