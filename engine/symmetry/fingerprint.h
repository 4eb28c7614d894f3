#pragma once

#include <cstdint>

#include "engine/symmetry/symmetry.h"

namespace geodesic {

// Of the group, in whatever order it is listed; 0 if it is trivial. States that stand for the
// orbits of one group give wrong answers under another, and which subgroup a puzzle gets may turn
// on the version of a library.
std::uint64_t fingerprint_of(const Symmetry& symmetry);

}  // namespace geodesic
