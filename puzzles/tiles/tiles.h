#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace geodesic {

using Tile = std::uint32_t;
using Cell = std::uint32_t;  // counted along the rows, from 0

// Numbered tiles on a rectangle. A tile beside the blank slides into it.
struct Tiles {
  static constexpr Cell kMostCells = 10'000;
  static constexpr Tile kBlank = 0;

  std::uint32_t rows = 0;
  std::uint32_t columns = 0;

  // The tile on each cell: every number below cells(), once.
  std::vector<Tile> start;
  std::vector<Tile> goal;

  Cell cells() const { return rows * columns; }
  bool is_line() const { return rows == 1 || columns == 1; }
  Cell blank_at_goal() const { return std::ranges::find(goal, kBlank) - goal.begin(); }

  // "row,column", both from 1.
  std::string name_of(Cell cell) const {
    return std::to_string(cell / columns + 1) + ',' + std::to_string(cell % columns + 1);
  }
};

}  // namespace geodesic
