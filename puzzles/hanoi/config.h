#pragma once

#include "puzzles/config/value.h"
#include "puzzles/hanoi/hanoi.h"

namespace geodesic {

Hanoi read_hanoi(const Value& config);

}  // namespace geodesic
