#include "puzzles/families/tokens/model/lattice.h"

#include <algorithm>
#include <array>

namespace geodesic {

Lattice::Lattice(Shape shape, Extent extent, Span x, Span y, Span sum)
    : shape_(shape), extent_(extent), top_(y.least) {
  for (int row = y.least; row <= y.most; ++row) {
    const Span span{std::max(x.least, sum.least - row), std::min(x.most, sum.most - row)};
    rows_.push_back({span, size()});
    for (int column = span.least; column <= span.most; ++column) cells_.push_back({column, row});
  }
}

Lattice Lattice::around(Shape shape, std::span<const LatticeCell> cells, int margin,
                        Extent extent) {
  const auto span_of = [&](auto measure) {
    const auto [least, most] = std::ranges::minmax(cells, {}, measure);
    return Span{measure(least) - margin, measure(most) + margin};
  };
  const Span x = span_of([](LatticeCell cell) { return cell.x; });
  const Span y = span_of([](LatticeCell cell) { return cell.y; });
  const Span sum = shape == Shape::square
                       ? Span{x.least + y.least, x.most + y.most}
                       : span_of([](LatticeCell cell) { return cell.x + cell.y; });
  return {shape, extent, x, y, sum};
}

Lattice Lattice::board(Shape shape, int width, int height) {
  return {shape, Extent::board, {0, width - 1}, {0, height - 1}, {0, width + height}};
}

std::span<const LatticeCell> Lattice::steps() const {
  static constexpr std::array<LatticeCell, 6> kSteps{
      {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {-1, 1}, {1, -1}}};
  return std::span(kSteps).first(shape_ == Shape::square ? 4 : 6);
}

std::optional<Vertex> Lattice::vertex_at(LatticeCell cell) const {
  if (cell.y < top_ || cell.y - top_ >= std::ssize(rows_)) return std::nullopt;
  const Row& row = rows_[cell.y - top_];
  if (cell.x < row.x.least || cell.x > row.x.most) return std::nullopt;
  return row.first + (cell.x - row.x.least);
}

Graph Lattice::graph() const {
  Names names;
  std::vector<Edge> edges;
  for (const LatticeCell cell : cells_) {
    const Vertex vertex = names.add(cell.name());
    for (const LatticeCell step : steps()) {
      if (const auto next = vertex_at(cell + step); next > vertex)
        edges.emplace_back(vertex, *next);
    }
  }
  return {std::move(names), edges};
}

}  // namespace geodesic
