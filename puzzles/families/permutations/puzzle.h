#pragma once

#include <memory>

#include "puzzles/families/permutations/permutations.h"
#include "puzzles/input/config/value.h"
#include "puzzles/model/puzzle.h"

namespace geodesic {

Permutations read_permutations(const Value& config);

std::unique_ptr<Puzzle> make_puzzle(Permutations puzzle);

}  // namespace geodesic
