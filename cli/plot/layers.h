#pragma once

#include <string>

#include "engine/core/outcome.h"

namespace geodesic::cli {

// An SVG chart of the states at each depth. There must be at least one layer.
std::string plot_layers(const Outcome& outcome, const std::string& title);

}  // namespace geodesic::cli
