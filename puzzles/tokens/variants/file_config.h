#pragma once

#include <filesystem>

#include "puzzles/config/value.h"
#include "puzzles/graph/graph.h"

namespace geodesic {

// Reads the file that a config's key 'graph' names, in `folder`, as its other keys say.
Graph read_named_graph(const Value& config, const std::filesystem::path& folder);

}  // namespace geodesic
