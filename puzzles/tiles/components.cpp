#include "puzzles/tiles/components.h"

#include <utility>

#include "puzzles/tiles/parity.h"

namespace geodesic {

LikeComponents like_components(const Tiles& tiles, const Layout& layout) {
  const std::vector<Tile>& first = why_unsolvable(tiles) ? tiles.start : tiles.goal;
  LikeComponents like{.states = 1, .typical = {layout.pack(first)}};
  for (Cell cell = 1; cell <= tiles.cells(); ++cell) like.states *= cell;

  // Turning the board over keeps the moves too, so one quarter of the cells will do.
  const Cell origin = std::ranges::find(first, Tiles::kBlank) - first.begin();
  const auto folded = [](Cell at, Cell size) { return std::min(at, size - 1 - at); };
  for (Cell row = 0; 2 * row < tiles.rows; ++row) {
    for (Cell column = 0; 2 * column < tiles.columns; ++column) {
      if (row == folded(origin / tiles.columns, tiles.rows) &&
          column == folded(origin % tiles.columns, tiles.columns)) {
        continue;
      }
      std::vector<Tile> board = first;
      Cell blank = origin;
      const auto slide_from = [&](Cell cell) {
        std::swap(board[std::exchange(blank, cell)], board[cell]);
      };
      while (blank % tiles.columns != column)
        slide_from(blank % tiles.columns < column ? blank + 1 : blank - 1);
      while (blank / tiles.columns != row)
        slide_from(blank / tiles.columns < row ? blank + tiles.columns : blank - tiles.columns);
      like.typical.push_back(layout.pack(board));
    }
  }
  return like;
}

}  // namespace geodesic
