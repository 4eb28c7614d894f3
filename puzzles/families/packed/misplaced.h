#pragma once

#include "engine/model/layout.h"
#include "engine/model/problem.h"
#include "engine/model/state.h"

namespace geodesic {

enum class Zero { is_a_value, is_empty };

// The heuristic "misplaced": how many variables lack their goal value, leaving out those that end
// empty. It is a lower bound where one move puts at most one of them right.
HeuristicOffer offer_misplaced(const Layout& layout, const State& goal, Zero zero);

}  // namespace geodesic
