#pragma once

#include <string>

#include "engine/model/outcome.h"

namespace geodesic {

// An SVG chart of the states at each depth. There must be at least one layer.
std::string plot_layers(const Outcome& outcome, const std::string& title);

}  // namespace geodesic
