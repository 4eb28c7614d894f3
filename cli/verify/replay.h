#pragma once

#include "cli/verify/verdict.h"
#include "puzzles/load.h"
#include "puzzles/text/text_file.h"

namespace geodesic::cli {

// Plays a solution, in any format that solve writes, before the puzzle's referee, in constant
// memory. Throws InputError if the file cannot be read as one solution.
Verdict replay(const LoadedPuzzle& loaded, TextFile& solution);

}  // namespace geodesic::cli
