#pragma once

#include <vector>

#include "engine/core/rule.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

// The moves of TokensDomain, one rule for each colour and each pair of vertices that a token can
// move between. There must be fewer colours than Rule::kLargestRange.
std::vector<Rule> rules_of(const Tokens& tokens);

}  // namespace geodesic
