#pragma once

#include <vector>

#include "engine/search/portfolio.h"
#include "engine/search/problem.h"
#include "engine/search/request.h"

// The attempts that make up a method; Method::automatic stands for the portfolio of them all. They
// refer to the problem and the request.

namespace geodesic {

std::vector<Attempt> solvers(Method method, const Problem& problem, const Request& request);
std::vector<Attempt> explorers(Method method, const Problem& problem, const Request& request);

}  // namespace geodesic
