#pragma once

#include <vector>

#include "engine/model/problem.h"
#include "engine/runtime/runtime.h"
#include "puzzles/scene/scene.h"

// A puzzle's goal, or its set of goals, as pictures and pages need it. Both functions throw
// InputError if neither the scene nor the problem describes the set.

namespace geodesic {

// The state to draw as the goal.
State goal_to_show(const Scene& scene, const Problem& problem, Runtime& runtime);

Demand demand_of(Rule::Test test, const Layout& layout);

// A state is a goal if it meets all the demands of one of these lists.
std::vector<std::vector<Demand>> goal_demands(const Scene& scene, const Problem& problem,
                                              Runtime& runtime);

}  // namespace geodesic
