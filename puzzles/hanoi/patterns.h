#pragma once

#include <cstddef>

#include "engine/problem/problem.h"
#include "puzzles/hanoi/hanoi.h"

namespace geodesic {

// The sum over disjoint groups of disks of the moves that each group needs on its own. Groups are
// as large as `most_entries` in all their tables allows.
HeuristicOffer offer_patterns(const Hanoi& hanoi, std::size_t most_entries = 1 << 23);

}  // namespace geodesic
