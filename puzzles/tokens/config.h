#pragma once

#include "puzzles/config/value.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

Tokens read_tokens(const Value& config);

}  // namespace geodesic
