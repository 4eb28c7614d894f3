#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "puzzles/graph/graph.h"
#include "puzzles/text/text_file.h"

// An edge list has no grammar that tells a heading from an edge, and either mistake changes the
// puzzle: a skipped edge is lost, and a heading that is read adds vertices for tokens to jump to.
// So a line that could be both is refused, once the rest of the graph is known.

namespace geodesic {

// Whether a first line of these two names is skipped.
bool is_known_heading(const std::string& first, const std::string& second);

// How the lines of an edge list were read.
struct EdgeListReading {
  struct Heading {
    std::string first, second;
    std::uint64_t line;
  };
  // A line that is the first to name both its vertices, `first` and `first` + 1.
  struct Opening {
    Vertex first;
    std::uint64_t line;
    bool separated;  // by more than spaces
  };

  std::optional<Heading> skipped;
  std::vector<Opening> openings;
  std::size_t edge_lines = 0;
  bool any_separated = false;
};

// Throws InputError if the file could also mean a graph other than `graph`.
void refuse_other_readings(const Graph& graph, EdgeListReading reading, const TextFile& file);

}  // namespace geodesic
