#pragma once

#include "engine/problem/problem.h"
#include "engine/problem/request.h"

namespace geodesic {

// The offer that the request names, or else the best; null if there is none. Throws InputError for
// an unknown name.
const HeuristicOffer* choose_heuristic(const Problem& problem, const Request& request);

}  // namespace geodesic
