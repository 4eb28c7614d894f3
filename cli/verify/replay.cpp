#include "cli/verify/replay.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include "cli/quantity.h"
#include "cli/report/move_text.h"
#include "cli/verify/solution_reader.h"

namespace geodesic::cli {
namespace {

// Ends the reading, which might otherwise be endless.
struct IllegalMove {
  std::string fault;
};

StatedLength read_solution(InputFile& file, const std::string& kind, PlayMove play) {
  std::uint64_t line = 1;
  while (file.sgetc() != EOF && absl::ascii_isspace(file.sgetc())) {
    if (file.sbumpc() == '\n') ++line;
  }
  return file.sgetc() == '{' ? read_json_solution(file, kind, play)
                             : read_text_solution(file, line, kind, play);
}

}  // namespace

Verdict replay(const Puzzle& puzzle, InputFile& solution) {
  const std::unique_ptr<Referee> referee = puzzle.referee();
  const std::string kind = puzzle.piece_kind().name;
  std::uint64_t played = 0;
  StatedLength stated;
  try {
    stated = read_solution(solution, kind, [&](const Move& move) {
      if (const std::optional<std::string> why = referee->play(move)) {
        std::string written;
        append_move(written, kind, move);
        throw IllegalMove{absl::StrCat("move ", played + 1, " (", written, ") is illegal: ", *why)};
      }
      ++played;
    });
  } catch (const IllegalMove& illegal) {
    return {played, illegal.fault};
  }
  const std::string moves = counted(std::to_string(played), "move");
  if (!referee->at_goal()) return {played, "the goal is not reached after " + moves};
  if (stated && *stated != std::to_string(played)) {
    return {played, absl::StrCat("the stated length is ", *stated, ", but it has ", moves)};
  }
  return {played, std::nullopt};
}

}  // namespace geodesic::cli
