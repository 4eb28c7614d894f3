#pragma once

#include "engine/symbolic/distance_diagram.h"

namespace geodesic {

// Fills in what explore() reports. Throws LimitReached, after the layers that it allows, at the
// runtime's depth limit.
void take_census(const DistanceDiagram& from_start, const Factoring& factoring,
                 std::size_t most_farthest, Runtime& runtime, Outcome& outcome);

}  // namespace geodesic
