#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <set>

#include "puzzles/families/tiles/puzzle.h"
#include "puzzles/input/config/toml.h"
#include "puzzles/input/text/text.h"

namespace geodesic {
namespace {

constexpr const char* kTileRows = "rows of tiles, as in [[1, 2], [3, 0]]";
constexpr Tile kAnyTile = UINT32_MAX;

struct Written {
  const Value* where;
  std::string word;
};
using Row = std::vector<Written>;

// Spaces, commas or bars part the cells. Without any, each letter is a cell.
Row cells_in(const Value& where, const std::string& line) {
  std::vector<std::string> words =
      absl::StrSplit(line, absl::ByAnyChar(" \t\r,|"), absl::SkipEmpty());
  if (words.size() == 1) words = absl::StrSplit(std::string(words[0]), absl::ByLength(1));
  Row row;
  for (std::string& word : words) row.push_back({&where, std::move(word)});
  return row;
}

bool is_one_cell(const Value& item) {
  return item.kind() != Value::Kind::list &&
         (item.kind() != Value::Kind::text || trimmed(item.text()).size() <= 1);
}

// One line of text, or one list of cells, is folded into rows of `columns` or else into a square.
std::vector<Row> rows_of(const Value& board, std::size_t columns) {
  std::vector<Row> rows;
  bool is_flat = board.kind() == Value::Kind::text;
  if (is_flat) {
    for (const auto line :
         absl::StrSplit(board.text(), absl::ByAnyChar("\n/"), absl::SkipWhitespace()))
      rows.push_back(cells_in(board, std::string(line)));
  } else if (std::ranges::any_of(board.list(kTileRows), is_one_cell)) {
    is_flat = true;
    rows.emplace_back();
    for (const Value& item : board.list("")) rows[0].push_back({&item, item.name()});
  } else {
    for (const Value& row : board.list("")) {
      rows.push_back(row.kind() == Value::Kind::text ? cells_in(row, row.text()) : Row());
      if (row.kind() == Value::Kind::text) continue;
      for (const Value& item : row.list(kTileRows)) {
        if (item.kind() != Value::Kind::text) item.integer(0, Tiles::kMostCells);
        rows.back().push_back({&item, item.name()});
      }
    }
  }
  if (!is_flat || rows.size() != 1) return rows;
  const Row cells = std::exchange(rows, {}).front();
  if (columns == 0) {
    columns = std::lround(std::sqrt(cells.size()));
    if (columns * columns != cells.size())
      board.fail(absl::StrCat(cells.size(), " cells make no square; give ", kTileRows));
  }
  for (std::size_t at = 0; at < cells.size(); ++at) {
    if (at % columns == 0) rows.emplace_back();
    rows.back().push_back(cells[at]);
  }
  return rows;
}

Tile tile_in(const Written& cell, Cell cells, bool is_goal) {
  const std::string word = absl::AsciiStrToLower(cell.word);
  if (word == "_" || word == "x") return Tiles::kBlank;
  if (word == "*" && is_goal) return kAnyTile;
  Tile tile = 0;
  if (absl::SimpleAtoi(word, &tile) && tile <= cells) return tile;
  cell.where->fail(absl::StrCat("'", cell.where->key(), "' needs a whole number from 0 to ",
                                cells - 1, ", or _ or x for the blank, not ", excerpt(cell.word)));
}

std::vector<Tile> read_board(const Value& board, const std::vector<Row>& rows, const Tiles& tiles,
                             bool is_goal) {
  if (rows.size() != tiles.rows) {
    board.fail(absl::StrCat("the goal has ", counted(std::to_string(rows.size()), "row"),
                            ", but the start has ", tiles.rows));
  }
  std::vector<Tile> position;
  for (const Row& row : rows) {
    if (row.size() != tiles.columns) {
      (row.empty() ? board : *row[0].where)
          .fail(absl::StrCat("a row of '", board.key(), "' has ",
                             counted(std::to_string(row.size()), "cell"),
                             ", but the first row of the start has ", tiles.columns));
    }
    for (const Written& cell : row) position.push_back(tile_in(cell, tiles.cells(), is_goal));
  }
  const auto last = std::ranges::find(position, tiles.cells());
  if (last == position.end()) return position;
  if (std::ranges::count(position, Tiles::kBlank) != 0) {
    const Cell cell = last - position.begin();
    tile_in(rows[cell / tiles.columns][cell % tiles.columns], tiles.cells() - 1, is_goal);
  }
  std::ranges::replace(position, tiles.cells(), Tiles::kBlank);
  return position;
}

// Clockwise from the top left, and the blank last.
std::vector<Tile> spiral_on(const Tiles& tiles) {
  std::vector<Tile> goal(tiles.cells());
  std::array<int, 2> left{static_cast<int>(tiles.columns), static_cast<int>(tiles.rows) - 1};
  const std::array<int, 4> steps{1, left[0], -1, -left[0]};
  int cell = -1;
  for (Tile tile = 0, side = 0; tile < tiles.cells(); --left[side++ % 2]) {
    for (int step = 0; step < left[side % 2]; ++step)
      goal[cell += steps[side % 4]] = ++tile % tiles.cells();
  }
  return goal;
}

// Of the start, those that the goal leaves out. Fails if it has one too many.
std::multiset<Tile> unplaced_tiles(const Tiles& tiles, const Value& goal) {
  std::multiset<Tile> left(tiles.start.begin(), tiles.start.end());
  for (const Tile tile : tiles.goal) {
    if (tile == kAnyTile || left.extract(tile)) continue;
    const auto count = std::ranges::count(tiles.start, tile);
    goal.fail(absl::StrCat("tile ", tile, tile == Tiles::kBlank ? ", the blank," : "",
                           count == 0 ? " is in 'goal'" : " is repeated in 'goal'",
                           ", but the start has ",
                           count == 0 ? "none" : absl::StrCat("only ", count)));
  }
  return left;
}

bool is_comment(std::string_view line) { return trimmed(line).starts_with('#'); }

Blocks as_blocks(const Tiles& tiles) {
  Blocks blocks;
  blocks.rows = tiles.rows;
  blocks.columns = tiles.columns;
  blocks.walls.resize(tiles.cells());
  blocks.spelling = Blocks::Spelling::tiles;
  const auto name_of = [](Tile tile) { return tile == Tiles::kBlank ? "" : std::to_string(tile); };
  for (Cell cell = 0; cell < tiles.cells(); ++cell) {
    const Blocks::Square at = blocks.square_at(cell);
    if (tiles.start[cell] != Tiles::kBlank)
      blocks.pieces.push_back({name_of(tiles.start[cell]), at, {{}}});
    if (tiles.goal[cell] != kAnyTile) blocks.goal.push_back({at, name_of(tiles.goal[cell])});
  }
  return blocks;
}

}  // namespace

std::variant<Tiles, Blocks> read_tiles(const Value& config) {
  config.allow_only({"puzzle", "title", "description", "start", "goal", "output", "generated"});
  const Value& start = config.require("start");
  const std::vector<Row> rows = rows_of(start, 0);
  const std::size_t cells = rows.empty() ? 0 : rows.size() * rows[0].size();
  if (cells == 0 || cells > Tiles::kMostCells)
    start.fail(absl::StrCat("a board needs 1 to ", Tiles::kMostCells, " cells, not ", cells));

  Tiles tiles;
  tiles.rows = rows.size();
  tiles.columns = rows[0].size();
  tiles.start = read_board(start, rows, tiles, false);
  const Value* goal = config.find("goal");
  const bool is_spiral = goal != nullptr && goal->kind() == Value::Kind::text &&
                         goal->text().find_first_of("0123456789*_") == std::string::npos &&
                         goal->keyword({"spiral"}) == "spiral";
  const bool is_stated = goal != nullptr && !is_spiral;
  if (is_stated) tiles.goal = read_board(*goal, rows_of(*goal, tiles.columns), tiles, true);

  std::set<Tile> seen;
  for (Cell cell = 0; cell < cells; ++cell) {
    const Tile tile = tiles.start[cell];
    if (seen.insert(tile).second || std::ranges::count(tiles.goal, tile) > 1 ||
        std::ranges::count(tiles.goal, kAnyTile) != 0)
      continue;
    rows[cell / tiles.columns][cell % tiles.columns].where->fail(absl::StrCat(
        "tile ", tile, tile == Tiles::kBlank ? ", the blank," : "",
        " is repeated in 'start'; tiles that are alike need a goal that has them too"));
  }
  if (is_spiral) tiles.goal = spiral_on(tiles);
  for (Cell cell = tiles.goal.size(); cell < cells; ++cell)
    tiles.goal.push_back((cell + 1) % cells);
  if (!is_stated) return tiles;

  const std::multiset<Tile> unplaced = unplaced_tiles(tiles, *goal);
  if (unplaced.size() == 1) std::ranges::replace(tiles.goal, kAnyTile, *unplaced.begin());
  if (unplaced.size() <= 1 && seen.size() == cells) return tiles;
  if (!seen.contains(Tiles::kBlank) || seen.size() == 1)
    start.fail("the start needs a blank and a tile");
  if (cells > Blocks::kMostCells) {
    goal->fail(absl::StrCat("a board with '*' or with tiles that are alike has at most ",
                            Blocks::kMostCells, " cells"));
  }
  return as_blocks(tiles);
}

std::optional<std::string> config_of_board_file(TextFile& file) {
  const auto cells_of = [](std::string_view line) -> std::vector<std::string> {
    return absl::StrSplit(std::string(line), absl::ByAnyChar(" \t,"), absl::SkipEmpty());
  };
  // A size stands alone on the first line, and a row of that size, or of numbers, on the next.
  const std::string beginning(file.beginning());
  std::vector<std::string> lines =
      absl::StrSplit(beginning, absl::ByAnyChar("\r\n"), absl::SkipWhitespace());
  std::erase_if(lines, is_comment);
  std::size_t side = 0;
  if (lines.empty() || !absl::SimpleAtoi(lines[0], &side)) return std::nullopt;
  if (lines.size() > 1 && cells_of(lines[1]).size() != side &&
      lines[1].find_first_not_of("0123456789_xX \t,") != std::string::npos)
    return std::nullopt;
  const auto next_row = [&] {
    std::optional<std::string_view> row = file.next_line();
    while (row && is_comment(*row)) row = file.next_line();
    return row;
  };
  next_row();
  // The rows stay on their lines, for the sake of messages.
  std::string config = std::string(file.line() - 1, '\n') + "puzzle = 'tiles'";
  std::size_t rows = 0;
  for (std::uint64_t line = file.line(); const auto row = next_row(); line = file.line()) {
    const std::vector<std::string> cells = cells_of(*row);
    if (cells.size() != side || ++rows > side)
      file.fail(absl::StrCat("a board of size ", side, " has ", side, " rows of ", side, " cells"));
    absl::StrAppend(&config, std::string(file.line() - line, '\n'), rows == 1 ? "start = [" : "",
                    toml_in_line(absl::StrJoin(cells, " ")), ",");
  }
  if (rows != side || side < 2)
    file.fail(absl::StrCat("a board file has a size of at least 2, and then that many rows"));
  return config + "]";
}

}  // namespace geodesic
