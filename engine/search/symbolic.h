#pragma once

#include <vector>

#include "engine/search/portfolio.h"
#include "engine/search/problem.h"
#include "engine/search/request.h"

// Saturation (engine/symbolic) as attempts, one for each direction of the variable order. They
// refer to their arguments.

namespace geodesic {

std::vector<Attempt> symbolic_solvers(const Problem& problem, const Request& request);
std::vector<Attempt> symbolic_explorers(const Problem& problem, const Request& request);

}  // namespace geodesic
