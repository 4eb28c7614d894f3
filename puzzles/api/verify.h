#pragma once

#include <filesystem>
#include <functional>

#include "puzzles/api/load.h"
#include "puzzles/verify/verify.h"

namespace geodesic {

// Replays the solution in a file, as solve writes it in any format, by the plain rules. "-" is
// standard input. `poll` may throw to end the reading. Throws InputError if it holds no solution.
inline Verdict verify(
    const LoadedPuzzle& loaded, const std::filesystem::path& solution,
    std::function<void()> poll = [] {}) {
  TextFile file(solution, std::move(poll));
  return replay(*loaded.puzzle, loaded.tokens ? &*loaded.tokens : nullptr, file);
}

}  // namespace geodesic
