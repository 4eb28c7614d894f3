#include "puzzles/families/tiles/puzzle.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace geodesic {
namespace {

std::vector<Tile> without_blank(std::vector<Tile> position) {
  std::erase(position, Tiles::kBlank);
  return position;
}

// How many exchanges of two cells' contents turn the start into the goal.
std::uint32_t count_exchanges(const Tiles& tiles) {
  std::vector<Cell> home(tiles.cells());
  for (Cell cell = 0; cell < tiles.cells(); ++cell) home[tiles.goal[cell]] = cell;
  std::vector<Tile> position = tiles.start;
  std::uint32_t exchanges = 0;
  for (Cell cell = 0; cell < tiles.cells(); ++cell) {
    for (; home[position[cell]] != cell; ++exchanges) {
      std::swap(position[cell], position[home[position[cell]]]);
    }
  }
  return exchanges;
}

std::uint32_t blank_row_plus_column(const Tiles& tiles, const std::vector<Tile>& position) {
  const Cell cell = Tiles::blank_of(position);
  return cell / tiles.columns + cell % tiles.columns;
}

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

std::optional<std::string> why_unsolvable(const Tiles& tiles) {
  if (tiles.is_line()) {
    if (without_blank(tiles.start) == without_blank(tiles.goal)) return std::nullopt;
    return "tiles in a single line cannot change their order";
  }
  // A move is one exchange and one step of the blank, so the two counts have the same parity.
  const std::uint32_t steps =
      blank_row_plus_column(tiles, tiles.start) + blank_row_plus_column(tiles, tiles.goal);
  if (count_exchanges(tiles) % 2 == steps % 2) return std::nullopt;
  return "the start and the goal differ in parity";
}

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
