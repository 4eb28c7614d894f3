#pragma once

#include "engine/core/layout.h"
#include "engine/core/state.h"
#include "engine/problem/problem.h"

namespace geodesic {

enum class Zero { is_a_value, is_empty };

// The heuristic "misplaced": how many variables lack their goal value, leaving out those that end
// empty. It is a lower bound where one move puts at most one of them right.
HeuristicOffer offer_misplaced(const Layout& layout, const State& goal, Zero zero);

}  // namespace geodesic
