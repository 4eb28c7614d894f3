#pragma once

#include <absl/functional/function_ref.h>

#include "engine/symbolic/distance_diagram.h"

namespace geodesic {

// Visits each state from `start` to the origin of `to_goal`, which holds distances against the
// rules. It takes the first rule that leads nearer, and its memory does not grow with the path.
void walk_downhill(const DistanceDiagram& to_goal, const std::vector<Rule>& rules, Valuation start,
                   absl::FunctionRef<void(const Valuation&)> visit);

}  // namespace geodesic
