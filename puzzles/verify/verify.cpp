#include "puzzles/verify/verify.h"

#include <absl/strings/str_cat.h>

#include "puzzles/model/move_text.h"
#include "puzzles/verify/readers.h"

namespace geodesic {
namespace {

StatedLength read_solution(TextFile& file, const Puzzle& puzzle, const Tokens* tokens,
                           PlayMove play) {
  const PieceKind kind = puzzle.piece_kind();
  if (trimmed(file.beginning()).starts_with('{')) return read_json_solution(file, kind, play);
  SolutionLines lines(file);
  if (tokens != nullptr && tokens->is_plain() && !tokens->coloured() &&
      begins_core_answer(lines.line(), *tokens)) {
    read_core_solution(lines, *tokens, play);
    return std::nullopt;
  }
  return read_text_solution(lines, kind, play);
}

}  // namespace

Verdict replay(const Puzzle& puzzle, const Tokens* tokens, TextFile& solution) {
  return judge(puzzle, tokens,
               [&](PlayMove play) { return read_solution(solution, puzzle, tokens, play); });
}

Verdict judge(const Puzzle& puzzle, const Tokens* tokens, ReadMoves read) {
  const std::unique_ptr<Referee> referee = puzzle.referee();
  const std::string kind = puzzle.piece_kind().name;
  std::uint64_t played = 0;
  StatedLength stated;
  try {
    stated = read([&](const Move& move) {
      const bool is_foreign = move.name.empty() && (move.from.empty() || move.to.empty()) &&
                              (tokens == nullptr || tokens->rule != Tokens::Movement::add_remove);
      if (const std::optional<std::string> why =
              is_foreign ? "nothing is added or removed in this puzzle" : referee->play(move)) {
        std::string written;
        append_move(written, kind, move);
        throw WrongSolution{
            absl::StrCat("move ", played + 1, " (", written, ") is illegal: ", *why)};
      }
      ++played;
    });
  } catch (const WrongSolution& wrong) {
    return {played, wrong.fault};
  }
  const std::string moves = counted(std::to_string(played), "move");
  if (!referee->at_goal()) return {played, "the goal is not reached after " + moves};
  if (stated && *stated != std::to_string(played)) {
    return {played, absl::StrCat("the stated length is ", *stated, ", but it has ", moves)};
  }
  return {played, std::nullopt};
}

}  // namespace geodesic
