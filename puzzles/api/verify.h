#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "puzzles/api/answer.h"
#include "puzzles/verify/verify.h"

namespace geodesic {

// Replays the solution in a file, as solve writes it in any format, by the plain rules; or checks
// the certificate in it. "-" is standard input. `poll` may throw to end the reading. Throws
// InputError if it holds neither.
Verdict verify(
    const LoadedPuzzle& loaded, const std::filesystem::path& solution,
    std::function<void()> poll = [] {});

// Solves the puzzle, to add the optimum to the verdict on a right solution. A limit leaves bounds.
void compare_with_optimum(Verdict& verdict, const SharedPuzzle& puzzle, SearchOptions options = {});

// The text of a certificate, for a puzzle that has no solution; nothing if there is none of the
// sizes that are allowed. Throws LimitReached.
std::optional<std::string> certificate_for(const LoadedPuzzle& loaded, Runtime& runtime);

}  // namespace geodesic
