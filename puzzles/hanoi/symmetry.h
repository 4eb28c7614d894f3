#pragma once

#include "engine/search/problem.h"
#include "puzzles/hanoi/hanoi.h"

namespace geodesic {

// The permutations of the pegs that preserve the arcs, and move only pegs that are empty in all
// the fixed states.
SymmetryFinder peg_symmetries(const Hanoi& hanoi, std::shared_ptr<const Domain> domain);

}  // namespace geodesic
