#pragma once

#include <cstdint>
#include <span>

#include "engine/model/state.h"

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

// A puzzle's moves sorted by what they do to a heuristic's estimate, so that a search can take the
// promising children of a state one by one and never make the millions of others. Every move must
// change the estimate by -1, 0 or 1.
//
// A selector belongs to one search. It reports its work to the runtime that it was built with.
class MoveSelector {
 public:
  // How far a listing has got. It starts at zero, and holds whenever the state is stood at again.
  using Bookmark = std::uint64_t;

  virtual ~MoveSelector() = default;

  // Turns to `state` and returns its estimate. That is cheap if it is like the last state.
  virtual Estimate stand_at(StateView state) = 0;

  // Makes in `child`, a copy of that state, the next move that adds `change` to the estimate.
  // Returns false if there is no more.
  virtual bool next(Estimate change, Bookmark& bookmark, std::span<Word> child) = 0;

  // Whether each move has to do with few others, so that next_near() is of use.
  virtual bool moves_are_local() const = 0;

  // As next(), but only among the few moves that have to do with the move from `before` to here.
  virtual bool next_near(StateView before, Estimate change, Bookmark& bookmark,
                         std::span<Word> child) = 0;
};

}  // namespace geodesic
