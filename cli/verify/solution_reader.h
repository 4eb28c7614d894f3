#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <optional>
#include <string>

#include "cli/io/input_file.h"
#include "puzzles/move.h"

// Each reader calls `play` on the moves as it meets them, and throws InputError for a file that is
// not exactly one solution. `kind` is what the puzzle calls its pieces.

namespace geodesic::cli {

using PlayMove = absl::FunctionRef<void(const Move&)>;

// In digits, if the file gives one.
using StatedLength = std::optional<std::string>;

// `first_line` is the number of the line that the file stands at.
StatedLength read_text_solution(InputFile& file, std::uint64_t first_line, const std::string& kind,
                                PlayMove play);

StatedLength read_json_solution(InputFile& file, const std::string& kind, PlayMove play);

}  // namespace geodesic::cli
