#pragma once

#include <memory>

#include "puzzles/puzzle.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

std::unique_ptr<Puzzle> make_puzzle(Tokens tokens);

}  // namespace geodesic
