#pragma once

#include <cstdint>
#include <optional>

namespace geodesic {

struct RandomShape {
  enum class Kind { grid, tree, graph };

  Kind kind = Kind::grid;
  std::optional<std::uint64_t> edges = std::nullopt;  // of a graph; default: twice the vertices
};

}  // namespace geodesic
