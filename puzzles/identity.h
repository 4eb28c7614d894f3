#pragma once

#include <string>

#include "puzzles/config/value.h"
#include "puzzles/load.h"

namespace geodesic {

// All of a config but its graph and the keys that are known to be for show, in a fixed order.
std::string settings_of(const Value& config);

// Text that differs between puzzles whose states, moves, start or goal do. Comments, titles, the
// order of keys and the names of files are not in it.
std::string identity_of(const LoadedPuzzle& loaded);

}  // namespace geodesic
