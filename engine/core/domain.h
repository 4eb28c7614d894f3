#pragma once

#include <cstddef>
#include <vector>

#include "engine/core/children.h"
#include "engine/core/layout.h"
#include "engine/core/state.h"

namespace geodesic {

enum class Direction { forward, backward };

inline Direction opposite(Direction direction) {
  return direction == Direction::forward ? Direction::backward : Direction::forward;
}

// The states and moves of a puzzle. A domain is immutable, so all threads share one, and it is
// called once per batch of states, so the searches compile once for all puzzles.
class Domain {
 public:
  virtual ~Domain() = default;

  virtual const Layout& layout() const = 0;

  // Writes every state that is one move after (forward) or before (backward) each of `states`,
  // in an order that depends on nothing but them. The caller flushes `children`.
  virtual void expand(StateBatch states, Direction direction, Children& children) const = 0;

  // Whether every move can be undone by a move. Searches then forget their old layers.
  virtual bool reversible() const = 0;

  // An upper bound on the number of states, possibly infinite. It only guides the choice of method.
  virtual double state_bound() const = 0;

  std::size_t words() const { return layout().words(); }

  // expand() for one state, where speed does not matter.
  std::vector<State> neighbours(StateView state, Direction direction) const;
};

}  // namespace geodesic
