#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "puzzles/graph/graph.h"
#include "puzzles/input/graphs/formats.h"
#include "puzzles/input/text/text_file.h"

namespace geodesic {

// Reads DIMACS, graph6, sparse6, GraphML or an edge list: whichever the file's extension says or,
// if it says none, its first lines. Throws InputError with file, line and cause.
Graph read_graph_file(TextFile& file, const GraphFileOptions& options = {});

// The format of an unread file, if its extension or its first lines show it to be one of graphs.
std::optional<std::string> graph_format_of(const TextFile& file);

bool has_graph_extension(const std::filesystem::path& path);

// As a reader's messages give them.
std::string self_loop_at(const std::string& name);
std::string too_many_vertices();
std::string too_many_edges();

// Calls visit(a, b) once for each edge, with a < b, in increasing order.
template <class Visit>
void for_each_edge(const Graph& graph, Visit visit) {
  for (Vertex a = 0; a < graph.vertices(); ++a) {
    for (const Vertex b : graph.neighbours(a)) {
      if (a < b) visit(a, b);
    }
  }
}

}  // namespace geodesic
