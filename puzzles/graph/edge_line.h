#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "puzzles/text/text_file.h"

// The syntax of one line of an edge list.

namespace geodesic {

struct EdgeLine {
  struct End {
    std::string name;
    bool is_quoted = false;
    std::uint32_t column = 0;  // how many commas and semicolons come before it
  };

  std::array<End, 2> ends;
  bool separated = false;  // by more than spaces
};

inline constexpr std::array<std::string_view, 3> kCommentMarks{"#", "%", "//"};

bool is_comment(std::string_view line);

// The first name that a comment would have, if it were an edge.
std::string_view first_cell(std::string_view comment);

// Fills `edge` from a line that is no comment, or returns false if all its cells are empty. Fails
// at the file's line unless there are two names.
bool read_edge_line(std::string_view line, EdgeLine& edge, const TextFile& file);

}  // namespace geodesic
