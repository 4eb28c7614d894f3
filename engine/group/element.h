#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace geodesic {

using GroupElement = std::vector<std::uint16_t>;  // a permutation: the image of each point

inline GroupElement identity_on(std::size_t points) {
  GroupElement identity(points);
  std::iota(identity.begin(), identity.end(), 0);
  return identity;
}

// `first`, and then `second`.
inline GroupElement product(GroupElement first, const GroupElement& second) {
  for (std::uint16_t& image : first) image = second[image];
  return first;
}

inline GroupElement inverse_of(const GroupElement& permutation) {
  GroupElement inverse(permutation.size());
  for (std::size_t point = 0; point < inverse.size(); ++point) inverse[permutation[point]] = point;
  return inverse;
}

}  // namespace geodesic
