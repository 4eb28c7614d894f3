#pragma once

#include <absl/functional/function_ref.h>

#include <optional>
#include <string>

#include "cli/verify/solution_lines.h"
#include "puzzles/move.h"
#include "puzzles/text/text_file.h"
#include "puzzles/tokens/tokens.h"

// Each reader calls `play` on the moves as it meets them, and throws InputError for a file that is
// not exactly one solution. `kind` is what the puzzle calls its pieces.

namespace geodesic::cli {

using PlayMove = absl::FunctionRef<void(const Move&)>;

// In digits, if the file gives one.
using StatedLength = std::optional<std::string>;

// Thrown to end the reading, which might otherwise be endless.
struct WrongSolution {
  std::string fault;
};

StatedLength read_text_solution(SolutionLines& lines, const std::string& kind, PlayMove play);

StatedLength read_json_solution(TextFile& file, const std::string& kind, PlayMove play);

// The CoRe Challenge's answer, for uncoloured tokens.
bool begins_core_answer(const std::string& line, const Tokens& tokens);
void read_core_solution(SolutionLines& lines, const Tokens& tokens, PlayMove play);

}  // namespace geodesic::cli
