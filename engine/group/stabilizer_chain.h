#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/group/element.h"

namespace geodesic {

// A permutation group, as the subgroups that fix ever more of the first points (Schreier and Sims).
// An element is a product of one representative from each level, the last level first, so its
// digits, the numbers of those, number the group.
class StabilizerChain {
 public:
  struct Level {
    static constexpr std::uint16_t kOutside = UINT16_MAX;

    std::uint16_t point;
    std::vector<std::uint16_t> digits;  // by where an element takes the point
    std::vector<GroupElement> representatives, inverses;
  };

  // Nothing if that takes more than about `most_effort` nanoseconds.
  static std::optional<StabilizerChain> of(std::span<const GroupElement> generators,
                                           std::size_t points, std::int64_t most_effort);

  // Those whose point can move. Each representative is the least of its coset.
  std::span<const Level> levels() const { return levels_; }
  double order() const;

  // The element's number, with the first digit highest, if it is a member. The number is only of
  // use if the order fits.
  std::optional<std::uint64_t> number_of(GroupElement element) const;
  GroupElement element(std::uint64_t number) const;

 private:
  class Builder;

  std::size_t points_ = 0;
  std::vector<Level> levels_;
};

}  // namespace geodesic
