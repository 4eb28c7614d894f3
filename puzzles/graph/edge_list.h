#pragma once

#include "puzzles/graph/graph.h"
#include "puzzles/text/text_file.h"

namespace geodesic {

// Two names on each line. Throws InputError with file, line and cause.
Graph read_edge_list(TextFile& file);

}  // namespace geodesic
