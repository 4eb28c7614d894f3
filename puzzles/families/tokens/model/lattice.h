#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "puzzles/graph/graph.h"

namespace geodesic {

// x runs to the right and y down. On the triangular lattice, each row lies half a cell to the right
// of the row above.
struct LatticeCell {
  int x = 0, y = 0;

  std::string name() const { return std::to_string(x) + "," + std::to_string(y); }

  auto operator<=>(const LatticeCell&) const = default;
  friend LatticeCell operator+(LatticeCell a, LatticeCell b) { return {a.x + b.x, a.y + b.y}; }
  friend LatticeCell operator-(LatticeCell a, LatticeCell b) { return {a.x - b.x, a.y - b.y}; }
};

// A convex part of a lattice, whose cells are numbered row by row.
class Lattice {
 public:
  enum class Shape { triangular, square };

  enum class Extent {
    board,       // the puzzle has these cells and no others
    sufficient,  // it has no bounds, but no move from the start can lead out
    window,      // it has no bounds, and a search that comes to the rim cannot go on
  };

  // The least part that holds `cells`, and `margin` rings more.
  static Lattice around(Shape shape, std::span<const LatticeCell> cells, int margin, Extent extent);
  static Lattice board(Shape shape, int width, int height);

  Shape shape() const { return shape_; }
  Extent extent() const { return extent_; }

  // To the neighbours of a cell in the whole lattice.
  std::span<const LatticeCell> steps() const;

  Vertex size() const { return cells_.size(); }
  LatticeCell cell(Vertex vertex) const { return cells_[vertex]; }
  std::optional<Vertex> vertex_at(LatticeCell cell) const;

  Graph graph() const;

 private:
  struct Span {
    int least, most;
  };

  struct Row {
    Span x;
    Vertex first;
  };

  Lattice(Shape shape, Extent extent, Span x, Span y, Span sum);

  Shape shape_;
  Extent extent_;
  int top_;
  std::vector<Row> rows_;
  std::vector<LatticeCell> cells_;
};

}  // namespace geodesic
