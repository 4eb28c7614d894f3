#pragma once

#include "engine/problem/problem.h"

// A slip in a problem that comes from outside must be an InputError, never an "unsolvable".

namespace geodesic {

void check_start(const Problem& problem);
void check_goal(const Problem& problem);

// What the problem's `symmetries` gives, if it has any.
std::vector<Relabelling> checked_symmetries(const Problem& problem, std::span<const State> fixed,
                                            Runtime& runtime);

}  // namespace geodesic
