#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "puzzles/graph/graph.h"
#include "puzzles/text/text_file.h"

// An edge list has no grammar that tells an edge from a heading or a comment, and either mistake
// changes the puzzle: a skipped edge is lost, and a heading that is read adds vertices for tokens
// to jump to. So what could be both is refused, once the rest of the graph is known.

namespace geodesic {

// Whether a first line of these two names is skipped.
bool is_known_heading(const std::string& first, const std::string& second);

// How the lines of an edge list were read.
struct EdgeListReading {
  struct Heading {
    std::string first, second;
    std::uint64_t line;
  };
  struct Mention {
    std::uint64_t line;  // the first
    bool is_quoted;      // there
    bool on_separated_line = false;
  };

  std::optional<Heading> skipped;
  absl::flat_hash_map<std::string, std::uint64_t> comments;  // the line of each first cell
  std::vector<Mention> mentions;                             // by vertex
  std::vector<Vertex> openings;  // each was first named on a line with the next vertex
  std::size_t edge_lines = 0;
  bool any_separated = false;  // lines, by more than spaces
  bool any_spaced = false;
};

// Throws InputError if the file could also mean a graph other than `graph`.
void refuse_other_readings(const Graph& graph, const EdgeListReading& reading,
                           const TextFile& file);

}  // namespace geodesic
