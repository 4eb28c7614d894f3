#pragma once

#include <optional>
#include <vector>

#include "engine/symbolic/distance_diagram.h"

namespace geodesic {

// The nearest state of a diagram whose variable v has a value in the set allowed[v], if any has.
std::optional<Valuation> nearest_allowed(const DistanceDiagram& diagram,
                                         const std::vector<Word>& allowed, Runtime& runtime);

// How many states have the least sum of their two distances. With those from a start and those to a
// goal, these are the states on shortest paths. The diagrams have one order, and a state in common.
Integer count_least_sums(const DistanceDiagram& one, const DistanceDiagram& other,
                         Runtime& runtime);

}  // namespace geodesic
