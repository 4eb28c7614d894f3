#include "engine/core/digits.h"

namespace geodesic {

std::string digits_of(const Integer& number) { return number.str(); }

}  // namespace geodesic
