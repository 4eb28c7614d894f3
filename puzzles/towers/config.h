#pragma once

#include "puzzles/config/value.h"
#include "puzzles/towers/towers.h"

namespace geodesic {

// Whether a Hanoi config says more than read_hanoi() can read. Refuses keys that neither knows.
bool is_hanoi_variant(const Value& config);

Towers read_towers(const Value& config);

}  // namespace geodesic
