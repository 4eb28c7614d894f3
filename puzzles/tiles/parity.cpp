#include "puzzles/tiles/parity.h"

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

}  // namespace geodesic
