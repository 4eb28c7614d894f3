#pragma once

#include <string>

#include "cli/scale/scaling.h"

namespace geodesic::cli {

// An SVG picture of the speed-up against the ideal. There must be at least one timing.
std::string plot_speedup(const Scaling& scaling, const std::string& title);

}  // namespace geodesic::cli
