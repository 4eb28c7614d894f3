#pragma once

#include "cli/io/input_file.h"
#include "cli/verify/verdict.h"
#include "puzzles/load.h"

namespace geodesic::cli {

// Plays a solution, in any format that solve writes, before the puzzle's referee, in constant
// memory. Throws InputError if the file cannot be read as one solution.
Verdict replay(const LoadedPuzzle& loaded, InputFile& solution);

}  // namespace geodesic::cli
