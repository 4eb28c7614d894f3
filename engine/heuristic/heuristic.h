#pragma once

#include <cstdint>

#include "engine/core/state.h"

namespace geodesic {

using Estimate = std::int32_t;

// A lower bound on the moves from a state to the goal. One that is ever too high makes a search
// call a long solution optimal. Immutable, so all threads share one.
class Heuristic {
 public:
  // The estimate of a state that is proven unable to reach the goal.
  static constexpr Estimate kDeadEnd = 1 << 30;

  virtual ~Heuristic() = default;

  virtual Estimate estimate(StateView state) const = 0;

  // Equals estimate(child), for a child of `parent`. Override it to update by difference.
  virtual Estimate after([[maybe_unused]] StateView parent,
                         [[maybe_unused]] Estimate parent_estimate, StateView child) const {
    return estimate(child);
  }
};

class NoEstimate final : public Heuristic {
 public:
  Estimate estimate(StateView) const override { return 0; }
};

}  // namespace geodesic
