#pragma once

#include <memory>

#include "engine/problem/problem.h"
#include "puzzles/towers/domain.h"

namespace geodesic {

// Gives the problem its `rules` if a size has at most 64 arrangements, and otherwise a `factoring`
// with a variable for each size and peg. It gets neither if they would be too large.
void add_rules(Problem& problem, const std::shared_ptr<const TowersDomain>& domain);

}  // namespace geodesic
