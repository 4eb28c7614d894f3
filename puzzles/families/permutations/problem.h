#pragma once

#include <memory>

#include "puzzles/families/permutations/domain.h"

namespace geodesic {

// All that the engine is told of a permutation puzzle.
Problem problem_of(const std::shared_ptr<const TurnsDomain>& domain);

}  // namespace geodesic
