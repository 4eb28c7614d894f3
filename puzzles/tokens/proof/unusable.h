#pragma once

#include <optional>
#include <string>

#include "engine/runtime/runtime.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

// A vertex is unusable if a token on it leaves no room for all the others. No state has a token
// there, so the puzzle is the same without it, and the reductions may then find a proof.
std::optional<std::string> try_unusable_vertices(const Tokens& tokens, Runtime& runtime);

}  // namespace geodesic
