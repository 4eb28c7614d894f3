#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "puzzles/graph/graph.h"
#include "puzzles/text/text_file.h"

namespace geodesic {

// The one graph of a graph6 or sparse6 file. The vertices are named 0, 1, 2..., as nauty shows
// them. Throws InputError with file, line and cause, where nauty's own reader would end the
// process.
Graph read_graph6(TextFile& file);

// The next graph of a stream of them: its number of vertices, and its edges in place of `edges`.
// Nothing at the end.
std::optional<Vertex> next_graph6(TextFile& file, std::vector<Edge>& edges);

// Whether a line could be either format, by its letters alone.
bool resembles_graph6(std::string_view line);

}  // namespace geodesic
