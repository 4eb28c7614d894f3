#pragma once

#include <cstdint>
#include <span>

#include "engine/core/state.h"
#include "engine/heuristic/heuristic.h"

namespace geodesic {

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
