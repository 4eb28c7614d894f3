#pragma once

#include <vector>

#include "engine/model/problem.h"
#include "engine/model/request.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

using Solver = Outcome (*)(const Problem&, const Request&, Runtime&);

// Solves the parts of a reduction one after another, and joins their paths into one of `whole`.
Outcome solve_in_parts(const Problem& whole, std::vector<Reduction::Part> parts, Solver solve,
                       const Request& request, Runtime& runtime);

}  // namespace geodesic
