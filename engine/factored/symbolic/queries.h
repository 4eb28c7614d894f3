#pragma once

#include <absl/functional/function_ref.h>

#include <optional>
#include <vector>

#include "engine/factored/symbolic/distance_diagram.h"

namespace geodesic {

// Fills in what explore() reports. Throws LimitReached, after the layers that it allows, at the
// runtime's depth limit.
void take_census(const DistanceDiagram& from_start, const Factoring& factoring,
                 std::size_t most_farthest, Runtime& runtime, Outcome& outcome);

// The nearest state of a diagram whose variable v has a value in the set allowed[v], if any has.
std::optional<Valuation> nearest_allowed(const DistanceDiagram& diagram,
                                         const std::vector<Word>& allowed, Runtime& runtime);

// How many states have the least sum of their two distances. With those from a start and those to a
// goal, these are the states on shortest paths. The diagrams have one order, and a state in common.
Integer count_least_sums(const DistanceDiagram& one, const DistanceDiagram& other,
                         Runtime& runtime);

// Visits each state from `start` to the origin of `to_goal`, which holds distances against the
// rules. It takes the first rule that leads nearer, and its memory does not grow with the path.
void walk_downhill(const DistanceDiagram& to_goal, const std::vector<Rule>& rules, Valuation start,
                   absl::FunctionRef<void(const Valuation&)> visit);

}  // namespace geodesic
