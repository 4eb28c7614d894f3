#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace geodesic {

// Follows a sequence of moves, and tells when it comes to end in a redundant one: one that has the
// effect of a shorter sequence, or of an earlier one of its length. The first shortest solution
// contains none, so a depth-first search may leave them out (Taylor and Korf).
class MoveAutomaton {
 public:
  using Sequence = std::vector<std::uint16_t>;
  using Place = std::uint32_t;

  static constexpr Place kStart = 0, kRedundant = UINT32_MAX;

  MoveAutomaton(std::size_t moves, const std::vector<Sequence>& redundant);

  Place after(Place place, std::size_t move) const { return next_[place * moves_ + move]; }

  // A place depends on at most so many of the last moves.
  std::size_t memory() const { return memory_; }

 private:
  std::size_t moves_, memory_ = 0;
  std::vector<Place> next_;
};

}  // namespace geodesic
