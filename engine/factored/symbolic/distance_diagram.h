#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/factored/symbolic/level_rules.h"
#include "engine/model/domain.h"
#include "engine/model/outcome.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

// One finished diagram, apart from the forest that it grew in: every state's distance from an
// origin.
struct DistanceDiagram {
  static constexpr std::uint32_t kNone = ~0U;

  struct Edge {
    Integer weight;
    std::uint32_t node = kNone;  // within the level below; 0 below the lowest

    explicit operator bool() const { return node != kNone; }
  };

  struct Level {
    std::uint32_t variable = 0;
    std::uint32_t range = 0;
    std::vector<Edge> edges;

    std::size_t nodes() const { return edges.size() / range; }
    std::span<const Edge> of(std::size_t node) const { return {&edges[node * range], range}; }
  };

  // Nothing if the state is not reached.
  std::optional<Integer> distance_of(const Valuation& state) const;

  std::vector<Level> levels;  // the lowest first; the highest has one node
};

// Saturates from `origin`, along the rules or against them. `memory` is charged for the result.
DistanceDiagram find_distances(const Factoring& factoring, const VariableOrder& order,
                               const Valuation& origin, Direction direction, Runtime& runtime,
                               Cost& cost, Reservation& memory);

// An order that keeps the variables of each rule close together. The size of a diagram depends
// exponentially on that. Its reverse is as good by this measure, but often only one of them is
// quick.
VariableOrder choose_order(const Factoring& factoring, Runtime& runtime);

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
