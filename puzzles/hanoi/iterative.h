#pragma once

#include "engine/runtime/runtime.h"
#include "puzzles/hanoi/hanoi.h"
#include "puzzles/puzzle.h"

// The classroom tower needs no search. docs/hanoi.md proves the rule and the length.

namespace geodesic {

// Three pegs with every arc, and a whole tower to carry to another peg.
bool is_classroom_tower(const Hanoi& hanoi);

// `hanoi` and `runtime` must outlive the solution. Memory does not grow as the moves stream.
Solution solve_iteratively(const Hanoi& hanoi, const Request& request, Runtime& runtime);

}  // namespace geodesic
