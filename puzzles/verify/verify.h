#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <optional>
#include <string>

#include "puzzles/families/tokens/model/tokens.h"
#include "puzzles/input/text/text_file.h"
#include "puzzles/model/puzzle.h"

namespace geodesic {

struct Verdict {
  std::uint64_t legal_moves = 0;     // before the fault, if there is one
  std::optional<std::string> fault;  // why the solution is wrong
  bool is_of_certificate = false;

  // If the puzzle was solved for comparison: the optimum lies between these.
  struct Optimum {
    Integer least, most;
  };
  std::optional<Optimum> optimum = std::nullopt;
};

// Plays a solution, in any format that solve writes, before the puzzle's referee, in constant
// memory. Throws InputError if the file cannot be read as one solution. `tokens` are the puzzle's,
// if it is of that family.
Verdict replay(const Puzzle& puzzle, const Tokens* tokens, TextFile& solution);

// The same for moves from anywhere. `read` plays them, and returns the length that they claim.
using ReadMoves =
    absl::FunctionRef<std::optional<std::string>(absl::FunctionRef<void(const Move&)> play)>;
Verdict judge(const Puzzle& puzzle, const Tokens* tokens, ReadMoves read);

}  // namespace geodesic
