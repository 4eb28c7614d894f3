#pragma once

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

}  // namespace geodesic
