#pragma once

#include <cstdint>
#include <vector>

#include "puzzles/graph/graph.h"

namespace geodesic {

enum class Zone : std::uint8_t { left, right, separator };

// Few vertices that part the others into two sides of about one size, by annealing. For graphs of
// up to some hundreds of vertices.
std::vector<Zone> find_separator(const Graph& graph);

}  // namespace geodesic
