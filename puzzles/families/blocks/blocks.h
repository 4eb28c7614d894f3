#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// The referee pushes named pieces about a grid. Searches use a BlocksDomain, in which pieces that
// the goal does not tell apart are one kind.

namespace geodesic {

// Rigid pieces that slide on a grid with walls.
struct Blocks {
  static constexpr int kMostSide = 100;
  static constexpr std::size_t kMostCells = 255;  // that are not walls

  // One move takes one piece: one cell, any way in one direction, or along any path.
  enum class Metric { step, straight, finger };
  enum class Spelling { blocks, rush_hour, tiles };

  struct Square {
    int row = 0, column = 0;

    Square operator+(Square other) const { return {row + other.row, column + other.column}; }
    Square operator-(Square other) const { return {row - other.row, column - other.column}; }
    auto operator<=>(const Square&) const = default;

    // "row,column", both from 1.
    std::string name() const { return std::to_string(row + 1) + ',' + std::to_string(column + 1); }
  };
  static constexpr std::array<Square, 4> kHeadings{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}};

  // It is where its first cell is, in the order of reading.
  struct Piece {
    std::string name;
    Square at;
    std::vector<Square> shape;  // from there
    bool slides_across = true, slides_down = true;

    bool can_head(Square heading) const { return heading.row == 0 ? slides_across : slides_down; }
  };

  // A piece of this name must be there. No name stands for the blank, among tiles.
  struct Demand {
    Square at;
    std::string name;
  };

  int rows = 0, columns = 0;
  std::vector<bool> walls;
  std::vector<Piece> pieces;
  std::vector<Demand> goal;
  Metric metric = Metric::step;
  Spelling spelling = Spelling::blocks;

  std::size_t index_of(Square square) const { return square.row * columns + square.column; }
  Square square_at(int index) const { return {index / columns, index % columns}; }
  bool is_floor(Square square) const {
    return 0 <= square.row && square.row < rows && 0 <= square.column && square.column < columns &&
           !walls[index_of(square)];
  }
};

}  // namespace geodesic
