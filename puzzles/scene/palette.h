#pragma once

#include <string>
#include <vector>

// Colours for pieces, as #rrggbb.

namespace geodesic {

// The colour at `fraction`, from 0 to 1, of the way along a rainbow.
std::string rainbow_colour(double fraction);

// A colour for each name, all different. A name such as "red" gets what it says.
std::vector<std::string> colours_named(const std::vector<std::string>& names);

}  // namespace geodesic
