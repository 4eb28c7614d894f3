#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <variant>

#include "puzzles/graph/names.h"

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

}  // namespace geodesic
