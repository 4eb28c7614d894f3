#pragma once

#include <vector>

#include "engine/problem/problem.h"
#include "engine/problem/request.h"
#include "engine/search/choice.h"
#include "engine/search/portfolio.h"

// The attempts that make up a method; Method::automatic stands for the portfolio of them all. They
// refer to the problem and the request.

namespace geodesic {

std::vector<Attempt> solvers(Method method, const Problem& problem, const Request& request);
std::vector<Attempt> explorers(Method method, const Problem& problem, const Request& request);

using AttemptMaker = std::vector<Attempt> (*)(Method, const Problem&, const Request&);

// Says what was chosen and why, and runs its attempts.
Outcome run_choice(const Choice& choice, const std::vector<Attempt>& attempts, Runtime& runtime);

}  // namespace geodesic
