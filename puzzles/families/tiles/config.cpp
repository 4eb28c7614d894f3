#include "puzzles/families/tiles/puzzle.h"

#include <absl/strings/str_cat.h>

namespace geodesic {
namespace {

constexpr const char* kTileRows = "rows of tiles, as in [[1, 2], [3, 0]]";

std::vector<Tile> read_board(const Value& board, const Tiles& tiles) {
  const auto& rows = board.list(kTileRows);
  if (rows.size() != tiles.rows) {
    board.fail(absl::StrCat("the goal has ", rows.size(), rows.size() == 1 ? " row" : " rows",
                            ", but the start has ", tiles.rows));
  }
  std::vector<Tile> position;
  std::vector<bool> seen(tiles.cells());
  for (const Value& row : rows) {
    const auto& items = row.list(kTileRows);
    if (items.size() != tiles.columns) {
      row.fail(absl::StrCat("a row of '", board.key(), "' has ", items.size(),
                            items.size() == 1 ? " cell" : " cells",
                            ", but the first row of the start has ", tiles.columns));
    }
    for (const Value& item : items) {
      const Tile tile = item.integer(0, tiles.cells() - 1);
      if (seen[tile]) {
        item.fail(absl::StrCat("tile ", tile, tile == Tiles::kBlank ? ", the blank," : "",
                               " is repeated in '", board.key(), "'"));
      }
      seen[tile] = true;
      position.push_back(tile);
    }
  }
  return position;
}

}  // namespace

Tiles read_tiles(const Value& config) {
  config.allow_only({"puzzle", "title", "start", "goal", "output", "generated"});
  const Value& start = config.require("start");
  const std::size_t rows = start.list(kTileRows).size();
  const std::size_t columns = rows == 0 ? 0 : start.list(kTileRows).front().list(kTileRows).size();
  if (rows * columns == 0 || rows * columns > Tiles::kMostCells) {
    start.fail(
        absl::StrCat("a board needs 1 to ", Tiles::kMostCells, " cells, not ", rows * columns));
  }

  Tiles tiles;
  tiles.rows = rows;
  tiles.columns = columns;
  tiles.start = read_board(start, tiles);
  if (const Value* goal = config.find("goal")) {
    tiles.goal = read_board(*goal, tiles);
  } else {
    for (Cell cell = 0; cell < tiles.cells(); ++cell)
      tiles.goal.push_back((cell + 1) % tiles.cells());
  }
  return tiles;
}

}  // namespace geodesic
