#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "puzzles/graph/file_options.h"
#include "puzzles/graph/graph.h"
#include "puzzles/text/text_file.h"

namespace geodesic {

// Reads DIMACS, graph6, sparse6, GraphML or an edge list: whichever the file's extension says or,
// if it says none, its first lines. Throws InputError with file, line and cause.
Graph read_graph_file(TextFile& file, const GraphFileOptions& options = {});

// The format of an unread file, if its extension or its first lines show it to be one of graphs.
std::optional<std::string> graph_format_of(const TextFile& file);

bool has_graph_extension(const std::filesystem::path& path);

}  // namespace geodesic
