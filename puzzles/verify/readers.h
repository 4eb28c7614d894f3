#pragma once

#include <absl/functional/function_ref.h>

#include <optional>
#include <string>

#include "engine/model/errors.h"
#include "puzzles/families/tokens/model/tokens.h"
#include "puzzles/input/text/text.h"
#include "puzzles/input/text/text_file.h"
#include "puzzles/model/move_text.h"
#include "puzzles/model/puzzle.h"

namespace geodesic {

// Steps through the lines of a solution, less those that are blank or begin with '#'.
class SolutionLines {
 public:
  explicit SolutionLines(TextFile& file) : file_(file) { advance(); }

  bool done() const { return line_.empty(); }
  const std::string& line() const { return line_; }  // without the spaces around it

  void advance() {
    while ((line_ = file_.next_line().value_or("")).starts_with('#')) {
      if (!parse_move(line_, "")) continue;
      fail(excerpt(line_) +
           " could be a comment or a move; quote the name, or put '# ' before a comment");
    }
  }

  // At this line, or of the whole file.
  [[noreturn]] void fail(const std::string& cause) const { file_.fail(cause); }
  [[noreturn]] void fail_file(const std::string& cause) const {
    throw InputError(file_.name() + ": " + cause);
  }

 private:
  TextFile& file_;
  std::string line_;
};

// Each reader calls `play` on the moves as it meets them, and throws InputError for a file that is
// not exactly one solution. `kind` is what the puzzle calls its pieces.

using PlayMove = absl::FunctionRef<void(const Move&)>;

// In digits, if the file gives one.
using StatedLength = std::optional<std::string>;

// Thrown to end the reading, which might otherwise be endless.
struct WrongSolution {
  std::string fault;
};

StatedLength read_text_solution(SolutionLines& lines, const PieceKind& piece, PlayMove play);

StatedLength read_json_solution(TextFile& file, const PieceKind& kind, PlayMove play);

// The CoRe Challenge's answer, for uncoloured tokens.
bool begins_core_answer(const std::string& line, const Tokens& tokens);
void read_core_solution(SolutionLines& lines, const Tokens& tokens, PlayMove play);

}  // namespace geodesic
