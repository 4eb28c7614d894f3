#pragma once

#include <memory>

#include "engine/problem/problem.h"
#include "puzzles/towers/domain.h"

namespace geodesic {

// The permutations of like pegs that preserve the arcs, and move only pegs that are empty in all
// the fixed states. Null if a size has too many arrangements.
SymmetryFinder peg_symmetries(const std::shared_ptr<const TowersDomain>& domain);

}  // namespace geodesic
