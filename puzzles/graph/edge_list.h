#pragma once

#include "puzzles/graph/file_options.h"
#include "puzzles/graph/graph.h"
#include "puzzles/text/text_file.h"

namespace geodesic {

// A table with an edge in each row, by the rules of docs/formats.md. A row that is misread changes
// the answer, so what could be meant in two ways is refused unless `options` say which. Throws
// InputError with file, line and cause.
Graph read_edge_list(TextFile& file, const GraphFileOptions& options);

}  // namespace geodesic
