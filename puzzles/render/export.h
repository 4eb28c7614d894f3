#pragma once

#include <iosfwd>

#include "puzzles/model/puzzle.h"

namespace geodesic {

struct GraphExport {
  enum class Format { edge_list, graphml };

  Format format = Format::edge_list;
  bool is_whole_space = false;  // or else what the start reaches
  bool marks_goals = true;
};

// Streams the states and the moves between them, in an order that depends only on the puzzle. A
// state goes by its JSON, without any space. Throws InputError if the whole space cannot be listed.
void export_state_graph(const Puzzle& puzzle, GraphExport how, std::ostream& out, Runtime& runtime);

}  // namespace geodesic
