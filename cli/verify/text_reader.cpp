#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>

#include <cstring>

#include "cli/report/move_text.h"
#include "cli/verify/solution_reader.h"
#include "puzzles/text/text_file.h"

namespace geodesic::cli {
namespace {

// The number in "Solved in 25 moves".
StatedLength length_in(const std::string& line) {
  if (!absl::StartsWithIgnoreCase(line, kSolvedLead)) return std::nullopt;
  const std::string rest = line.substr(std::strlen(kSolvedLead));
  const std::string digits = rest.substr(0, rest.find_first_not_of("0123456789"));
  return digits.empty() ? StatedLength() : digits;
}

}  // namespace

StatedLength read_text_solution(SolutionLines& lines, const std::string& kind, PlayMove play) {
  StatedLength stated;
  bool has_moves = false;
  for (; !lines.done(); lines.advance()) {
    const std::string& line = lines.line();
    if (const std::optional<Move> move = parse_move(line, kind)) {
      play(*move);
      has_moves = true;
    } else if (const StatedLength length = length_in(line)) {
      if (stated) lines.fail("a second solution begins here; verify takes one");
      stated = length;
    } else if (line.starts_with(kCountLead) || line.starts_with(kEachLead)) {
      if (has_moves) lines.fail("a second solution begins here; verify takes one");
    } else if (line.starts_with(kUnsolvableLead) || line.starts_with(kStoppedLead)) {
      lines.fail("this result is not a solution: " + line);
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

}  // namespace geodesic::cli
