#pragma once

#include <optional>
#include <string>

#include "engine/runtime/runtime.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

// Follows only the numbers of tokens on four classes of vertices: in the start or not, and in the
// goal or not. A move takes one token from a class to a class, and numbers that no independent set
// can have are ruled out. If the rest do not lead to the goal's, there is no solution, under either
// rule and with any colours.
std::optional<std::string> try_counting(const Tokens& tokens, Runtime& runtime);

}  // namespace geodesic
