#pragma once

#include "engine/search/problem.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

// Lists every legal way to put the tokens on the board.
StateLister placements_of(const Tokens& tokens, std::shared_ptr<const Domain> domain);

}  // namespace geodesic
