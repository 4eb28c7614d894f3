#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "puzzles/families/blocks/puzzle.h"
#include "puzzles/input/text/text.h"
#include "puzzles/input/text/text_file.h"

namespace geodesic {
namespace {

using Square = Blocks::Square;

// A board as it is written: a letter for each cell.
class LetterGrid {
 public:
  LetterGrid(const Value& value, bool is_rush_hour) : value_(value) {
    if (value.kind() == Value::Kind::list) {
      for (const Value& row : value.list("")) add_row(row, row.text());
    } else {
      for (const auto line :
           absl::StrSplit(value.text(), absl::ByAnyChar("\n|"), absl::SkipWhitespace()))
        add_row(value, std::string(line));
    }
    if (letters.empty()) value.fail_expecting("rows of letters");
    if (is_rush_hour && rows == 1 && value.kind() != Value::Kind::list) fold();
    if (std::max(rows, columns) > Blocks::kMostSide)
      value.fail(absl::StrCat("a board has at most ", Blocks::kMostSide, " rows and columns"));
    for (std::string& letter : letters) {
      if (is_rush_hour && letter == "o") letter = ".";
      if (is_rush_hour && letter == "x") letter = "#";
    }
  }

  [[noreturn]] void fail(Square at, const std::string& cause) const {
    (value_.kind() == Value::Kind::list ? value_.list("")[at.row] : value_).fail(cause);
  }

  std::vector<Blocks::Piece> pieces() const {
    std::vector<Blocks::Piece> found;
    for (int index = 0; index < rows * columns; ++index) {
      if (letters[index] == "." || letters[index] == "#") continue;
      const Square square{index / columns, index % columns};
      auto piece = std::ranges::find(found, letters[index], &Blocks::Piece::name);
      if (piece == found.end()) piece = found.insert(piece, {letters[index], square, {}});
      piece->shape.push_back(square - piece->at);
    }
    for (const Blocks::Piece& piece : found) check_is_whole(piece);
    return found;
  }

  int rows = 0, columns = 0;
  std::vector<std::string> letters;

 private:
  // Spaces only set the letters apart.
  void add_row(const Value& where, const std::string& text) {
    constexpr std::size_t kMostLetters = std::size_t{Blocks::kMostSide} * Blocks::kMostSide;
    const std::size_t before = letters.size();
    for (const char byte : text) {
      if (is_space(byte)) continue;
      if ((byte & 0xc0) != 0x80) letters.emplace_back();
      letters.back() += byte;
      if (letters.size() > kMostLetters) where.fail("the board is too large");
    }
    for (const std::string& letter : std::span(letters).subspan(before)) {
      if (const auto fault = fault_in_name(letter)) where.fail(*fault);
    }
    const int length = letters.size() - before;
    if (rows++ == 0) columns = length;
    if (length != columns) {
      where.fail(absl::StrCat("row ", rows, " of '", value_.key(), "' has ",
                              counted(std::to_string(length), "cell"), ", but the first has ",
                              columns, "; an empty cell is '.'"));
    }
  }

  void fold() {
    rows = std::lround(std::sqrt(columns));
    if (rows * rows != columns)
      value_.fail(absl::StrCat(columns, " cells make no square; give the board as rows"));
    columns = rows;
  }

  void check_is_whole(const Blocks::Piece& piece) const {
    std::set<Square> left(piece.shape.begin() + 1, piece.shape.end());
    for (std::vector<Square> open(1); !open.empty();) {
      const Square here = open.back();
      open.pop_back();
      for (const Square heading : Blocks::kHeadings) {
        if (left.erase(here + heading) != 0) open.push_back(here + heading);
      }
    }
    if (left.empty()) return;
    fail(piece.at + *left.begin(),
         absl::StrCat("the cells of '", piece.name, "' at ", piece.at.name(), " and ",
                      (piece.at + *left.begin()).name(),
                      " are not joined; give each piece its own letter"));
  }

  const Value& value_;
};

Blocks read_board(const Value& config, const LetterGrid& start, const char* metric) {
  Blocks blocks;
  blocks.rows = start.rows;
  blocks.columns = start.columns;
  for (const std::string& letter : start.letters) blocks.walls.push_back(letter == "#");
  if (std::cmp_greater(std::ranges::count(blocks.walls, false), Blocks::kMostCells))
    start.fail({},
               absl::StrCat("a board has at most ", Blocks::kMostCells, " cells beside its walls"));
  blocks.pieces = start.pieces();
  if (blocks.pieces.empty()) start.fail({}, "the start has no piece");
  const std::vector<std::string> metrics{"step", "straight", "finger"};
  const Value* chosen = config.find("metric");
  blocks.metric = static_cast<Blocks::Metric>(
      std::ranges::find(metrics, chosen != nullptr ? chosen->keyword(metrics) : metric) -
      metrics.begin());
  return blocks;
}

}  // namespace

Blocks read_blocks(const Value& config) {
  config.allow_only(
      {"puzzle", "title", "description", "start", "goal", "metric", "output", "generated"});
  Blocks blocks = read_board(config, LetterGrid(config.require("start"), false), "step");
  if (config.find("goal") == nullptr) return blocks;
  const LetterGrid goal(config.require("goal"), false);
  if (goal.rows != blocks.rows || goal.columns != blocks.columns) {
    goal.fail({}, absl::StrCat("the goal is ", goal.rows, " by ", goal.columns,
                               ", but the start is ", blocks.rows, " by ", blocks.columns));
  }
  for (int index = 0; index < goal.rows * goal.columns; ++index) {
    const Square at = blocks.square_at(index);
    if (goal.letters[index] == "." || (goal.letters[index] == "#") == blocks.walls[index]) continue;
    goal.fail(at,
              absl::StrCat("the goal has '", goal.letters[index], "' at ", at.name(),
                           ", where the start has ", blocks.walls[index] ? "a" : "no", " wall"));
  }
  for (const Blocks::Piece& wanted : goal.pieces()) {
    const auto piece = std::ranges::find(blocks.pieces, wanted.name, &Blocks::Piece::name);
    if (piece == blocks.pieces.end())
      goal.fail(wanted.at, "the start has no piece '" + wanted.name + "'");
    if (piece->shape != wanted.shape)
      goal.fail(wanted.at, "piece '" + wanted.name + "' has another shape in the start");
    blocks.goal.push_back({wanted.at, wanted.name});
  }
  if (blocks.goal.empty()) goal.fail({}, "the goal has no piece");
  return blocks;
}

Blocks read_rush_hour(const Value& config) {
  config.allow_only({"puzzle", "title", "description", "start", "metric", "output", "generated"});
  const LetterGrid start(config.require("start"), true);
  Blocks blocks = read_board(config, start, "straight");
  blocks.spelling = Blocks::Spelling::rush_hour;
  for (Blocks::Piece& piece : blocks.pieces) {
    const auto all = [&](int Square::*side) {
      return std::ranges::count(piece.shape, 0, side) == std::ssize(piece.shape);
    };
    piece.slides_across = all(&Square::row);
    piece.slides_down = all(&Square::column);
    if (piece.slides_across == piece.slides_down) {
      start.fail(
          piece.at,
          "'" + piece.name + "' must be a line of at least two cells" +
              (piece.shape.size() == 1 ? "; an empty cell is 'o' or '.', and a wall 'x'" : ""));
    }
    if (piece.name != "A") continue;
    if (piece.slides_down) start.fail(piece.at, "car 'A' must lie across, to reach the right edge");
    blocks.goal = {{{piece.at.row, blocks.columns - static_cast<int>(piece.shape.size())}, "A"}};
  }
  if (blocks.goal.empty()) start.fail({}, "there is no car 'A', which must reach the right edge");
  return blocks;
}

}  // namespace geodesic
