#pragma once

#include <algorithm>
#include <limits>

#include "engine/core/outcome.h"

namespace geodesic {

// `count`, or the largest Number if it does not fit.
template <class Number>
Number saturated(const Integer& count) {
  return std::min<Integer>(count, std::numeric_limits<Number>::max()).template convert_to<Number>();
}

}  // namespace geodesic
