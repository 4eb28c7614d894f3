#include "puzzles/tiles/components.h"

#include <algorithm>
#include <utility>

#include "puzzles/tiles/parity.h"

namespace geodesic {
namespace {

// By legal moves, along the row and then along the column.
std::vector<Tile> with_blank_at(const Tiles& tiles, std::vector<Tile> board, Cell row,
                                Cell column) {
  Cell blank = Tiles::blank_of(board);
  const auto slide_from = [&](Cell cell) {
    std::swap(board[std::exchange(blank, cell)], board[cell]);
  };
  while (blank % tiles.columns < column) slide_from(blank + 1);
  while (blank % tiles.columns > column) slide_from(blank - 1);
  while (blank / tiles.columns < row) slide_from(blank + tiles.columns);
  while (blank / tiles.columns > row) slide_from(blank - tiles.columns);
  return board;
}

}  // namespace

LikeComponents like_components(const Tiles& tiles, const Layout& layout) {
  const std::vector<Tile>& first = why_unsolvable(tiles) ? tiles.start : tiles.goal;
  LikeComponents like{.states = 1, .typical = {layout.pack(first)}};
  for (Cell cell = 1; cell <= tiles.cells(); ++cell) like.states *= cell;

  // Turning the board over keeps the moves too, so one quarter of the cells will do.
  const Cell origin = Tiles::blank_of(first);
  const auto folded = [](Cell at, Cell size) { return std::min(at, size - 1 - at); };
  for (Cell row = 0; 2 * row < tiles.rows; ++row) {
    for (Cell column = 0; 2 * column < tiles.columns; ++column) {
      if (row == folded(origin / tiles.columns, tiles.rows) &&
          column == folded(origin % tiles.columns, tiles.columns)) {
        continue;
      }
      like.typical.push_back(layout.pack(with_blank_at(tiles, first, row, column)));
    }
  }
  return like;
}

}  // namespace geodesic
