#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/model/domain.h"
#include "engine/model/state.h"

namespace geodesic {

using Rank = std::uint64_t;

// States known only by number, with moves that go from number to number. Immutable, so all threads
// share one.
class RankGraph {
 public:
  virtual ~RankGraph() = default;

  // Every rank is below this.
  virtual Rank size() const = 0;

  virtual std::size_t most_neighbours() const = 0;

  // Writes the ranks one move after (forward) or before (backward) each of `ranks`, and returns
  // their end. `out` has room for most_neighbours() each.
  virtual Rank* expand(std::span<const Rank> ranks, Direction direction, Rank* out) const = 0;
};

// A numbering without gaps of states of a domain, which no move leads into or out of.
class Ranking : public RankGraph {
 public:
  virtual Rank rank(StateView state) const = 0;
  virtual State unrank(Rank rank) const = 0;
};

}  // namespace geodesic
