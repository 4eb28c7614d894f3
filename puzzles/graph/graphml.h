#pragma once

#include "puzzles/graph/file_options.h"
#include "puzzles/graph/graph.h"
#include "puzzles/text/text_file.h"

namespace geodesic {

// The one graph of a GraphML file. The vertices are named by their ids, which is why this is not
// Boost.Graph's reader: that drops them. Throws InputError with file, line and cause.
Graph read_graphml(TextFile& file, const GraphFileOptions& options);

}  // namespace geodesic
