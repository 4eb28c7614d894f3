#pragma once

#include <vector>

#include "engine/problem/problem.h"

namespace geodesic {

// Gives a problem, which has its domain, one goal or several. Any legal state whose variables each
// agree with some goal must be a goal, as holds for positions that differ only in faces.
void set_goals(Problem& problem, std::vector<State> goals);

}  // namespace geodesic
