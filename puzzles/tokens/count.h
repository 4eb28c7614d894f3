#pragma once

#include <optional>

#include "engine/core/outcome.h"
#include "engine/runtime/runtime.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

// The number of shortest solutions of a solvable puzzle whose tokens slide in several components:
// one for each, shuffled together in any order. Nothing for any other puzzle. Throws LimitReached.
std::optional<Integer> count_by_components(const Tokens& tokens, Runtime& runtime, Cost* cost);

}  // namespace geodesic
