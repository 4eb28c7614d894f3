#pragma once

#include <string>

#include "engine/core/outcome.h"

namespace geodesic {

// In place of Integer::str(), which draws false warnings from GCC 12 wherever it is inlined.
std::string digits_of(const Integer& number);

}  // namespace geodesic
