#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cstring>

#include "puzzles/input/text/text_file.h"
#include "puzzles/model/move_text.h"
#include "puzzles/verify/readers.h"

namespace geodesic {
namespace {

// The number in "Solved in 25 moves".
StatedLength length_in(const std::string& line) {
  if (!absl::StartsWithIgnoreCase(line, kSolvedLead)) return std::nullopt;
  std::string_view rest = std::string_view(line).substr(std::strlen(kSolvedLead));
  std::string digits(take_word(rest));
  if (digits.empty() || !std::ranges::all_of(digits, absl::ascii_isdigit)) return std::nullopt;
  return digits.erase(0, std::min(digits.find_first_not_of('0'), digits.size() - 1));
}

}  // namespace

StatedLength read_text_solution(SolutionLines& lines, const PieceKind& piece, PlayMove play) {
  const std::string& kind = piece.name;
  const bool are_named = piece.style == MoveStyle::named;
  StatedLength stated;
  bool has_moves = false;
  for (; !lines.done(); lines.advance()) {
    const std::string& line = lines.line();
    if (const std::optional<Move> move = are_named ? std::nullopt : parse_move(line, kind)) {
      play(*move);
      has_moves = true;
    } else if (const StatedLength length = length_in(line)) {
      if (stated) lines.fail("a second solution begins here; verify takes one");
      stated = length;
    } else if (line.starts_with(kCountLead) || line.starts_with(kEachLead)) {
      if (has_moves) lines.fail("a second solution begins here; verify takes one");
    } else if (line.starts_with(kUnsolvableLead) || line.starts_with(kStoppedLead)) {
      lines.fail("this result is not a solution: " + line);
    } else if (are_named) {
      const std::optional<std::vector<Move>> moves = parse_named_moves(line);
      if (!moves) lines.fail("expected the names of moves, not " + excerpt(line));
      for (const Move& each : *moves) play(each);
      has_moves = true;
    } else {
      lines.fail(absl::StrCat(
          "expected a move such as '1. ", kind.empty() ? "" : kind + " NAME: ", "FROM -> TO', not ",
          excerpt(line),
          absl::StrContains(line, "->") ? "; if a name has spaces, put it in double quotes" : "",
          "; verify reads the default text, JSON and core, not a config's own wording"));
    }
  }
  if (!has_moves && stated != "0") {
    lines.fail_file(
        absl::StrCat("it holds no moves", stated ? "; was it written with --no-moves?" : ""));
  }
  return stated;
}

}  // namespace geodesic
