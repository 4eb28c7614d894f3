#pragma once

#include <filesystem>
#include <string_view>

#include "puzzles/graph/graph.h"
#include "puzzles/text/text_file.h"

namespace geodesic {

// The vertices are named 1, 2, 3... Throws InputError with file, line and cause.
Graph read_dimacs(TextFile& file);

bool has_dimacs_extension(const std::filesystem::path& path);

// Removes the letter that a line begins with and returns it in lower case: 'c' for any comment, and
// 0 for a line that begins with a longer word.
char take_line_kind(std::string_view& line);

// The vertex that `word` numbers from 1, in a graph of `vertices`. Fails at the file's line.
Vertex parse_vertex(std::string_view word, Vertex vertices, const TextFile& file);

}  // namespace geodesic
