#pragma once

#include "cli/io/input_file.h"
#include "cli/verify/verdict.h"
#include "puzzles/puzzle.h"

namespace geodesic::cli {

// Plays a solution, in the default text or in JSON, before the puzzle's referee, in constant
// memory. Throws InputError if the file cannot be read as one solution.
Verdict replay(const Puzzle& puzzle, InputFile& solution);

}  // namespace geodesic::cli
