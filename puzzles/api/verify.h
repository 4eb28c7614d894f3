#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "puzzles/api/load.h"
#include "puzzles/verify/verify.h"

namespace geodesic {

// Replays the solution in a file, as solve writes it in any format, by the plain rules; or checks
// the certificate in it. "-" is standard input. `poll` may throw to end the reading. Throws
// InputError if it holds neither.
Verdict verify(
    const LoadedPuzzle& loaded, const std::filesystem::path& solution,
    std::function<void()> poll = [] {});

// The text of a certificate, for a puzzle that has no solution; nothing if there is none of the
// sizes that are allowed. Throws LimitReached.
std::optional<std::string> certificate_for(const LoadedPuzzle& loaded, Runtime& runtime);

}  // namespace geodesic
