#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "puzzles/graph/graph.h"
#include "puzzles/input/text/text_file.h"

namespace geodesic {

// What a config says of its graph file. Each member settles a doubt for which a reader would refuse
// the file, and has the name of the key that the refusal suggests.
struct GraphFileOptions {
  using Column = std::variant<std::size_t, std::string>;  // from 0, or by its heading

  std::optional<char> separator;  // a space stands for any run of spaces and tabs
  std::optional<bool> heading;
  std::optional<std::array<Column, 2>> columns;
  std::optional<bool> comments;
  bool exact_names = false;
  bool undirected = false;

  Names listed;  // the vertices that the config names
};

inline constexpr std::array kGraphFileKeys{"separator", "heading",     "columns",
                                           "comments",  "exact_names", "undirected"};

inline constexpr const char* kEdgesAreDirected =
    "its edges are directed; to let tokens pass both ways, set undirected = true, and list any "
    "that they must not under 'one_way'";

// The vertices are named 1, 2, 3... Throws InputError with file, line and cause.
Graph read_dimacs(TextFile& file);

bool has_dimacs_extension(const std::filesystem::path& path);

// Removes the letter that a line begins with and returns it in lower case: 'c' for any comment, and
// 0 for a line that begins with a longer word.
char take_line_kind(std::string_view& line);

// The vertex that `word` numbers from 1, in a graph of `vertices`. Fails at the file's line.
Vertex parse_vertex(std::string_view word, Vertex vertices, const TextFile& file);

// The one graph of a graph6 or sparse6 file. The vertices are named 0, 1, 2..., as nauty shows
// them. Throws InputError with file, line and cause, where nauty's own reader would end the
// process.
Graph read_graph6(TextFile& file);

// The next graph of a stream of them: its number of vertices, and its edges in place of `edges`.
// Nothing at the end.
std::optional<Vertex> next_graph6(TextFile& file, std::vector<Edge>& edges);

// Whether a line could be either format, by its letters alone.
bool resembles_graph6(std::string_view line);

// The one graph of a GraphML file. The vertices are named by their ids, which is why this is not
// Boost.Graph's reader: that drops them. Throws InputError with file, line and cause.
Graph read_graphml(TextFile& file, const GraphFileOptions& options);

// A table with an edge in each row, by the rules of docs/configs.md. A row that is misread changes
// the answer, so what could be meant in two ways is refused unless `options` say which. Throws
// InputError with file, line and cause.
Graph read_edge_list(TextFile& file, const GraphFileOptions& options);

// Two names, the earlier first, that may be one vertex typed in two ways, unless both are `listed`.
// They differ only in case, in quotes or brackets around them, in a comment or a list that goes
// on after them, or in how a whole number is written.
std::optional<Edge> find_look_alikes(const Names& names, const Names& listed);

}  // namespace geodesic
