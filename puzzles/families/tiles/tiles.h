#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

// Breadth-first searches use the TilesDomain or, on a small board, its ranking. IDA* slides tiles
// on a plain board instead, compiled together with its heuristic: see heuristics.h.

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
  Cell blank_at_goal() const { return blank_of(goal); }

  static Cell blank_of(const std::vector<Tile>& position) {
    return std::ranges::find(position, kBlank) - position.begin();
  }

  // In increasing order.
  std::vector<Cell> beside(Cell cell) const {
    std::vector<Cell> found;
    if (cell >= columns) found.push_back(cell - columns);
    if (cell % columns != 0) found.push_back(cell - 1);
    if ((cell + 1) % columns != 0) found.push_back(cell + 1);
    if (cell + columns < cells()) found.push_back(cell + columns);
    return found;
  }

  // "row,column", both from 1.
  std::string name_of(Cell cell) const {
    return std::to_string(cell / columns + 1) + ',' + std::to_string(cell % columns + 1);
  }
};

}  // namespace geodesic
