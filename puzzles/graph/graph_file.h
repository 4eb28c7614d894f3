#pragma once

#include <filesystem>

#include "puzzles/graph/graph.h"
#include "puzzles/text/text_file.h"

namespace geodesic {

// Reads DIMACS, graph6, sparse6 or an edge list: whichever the file's extension says or, if it is
// none of theirs, its first lines. Throws InputError with file, line and cause.
Graph read_graph_file(TextFile& file);

bool has_graph_extension(const std::filesystem::path& path);

}  // namespace geodesic
