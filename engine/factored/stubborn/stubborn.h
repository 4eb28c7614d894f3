#pragma once

#include "engine/model/outcome.h"
#include "engine/model/problem.h"
#include "engine/model/request.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

// Breadth-first search over the problem's StubbornDomain. It needs a factoring and a single goal.
// Its layers are not the puzzle's, so it reports none.
void stubborn_search(const Problem& problem, const Request& request, Runtime& runtime,
                     Outcome& outcome);

}  // namespace geodesic
