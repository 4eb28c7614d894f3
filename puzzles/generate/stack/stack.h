#pragma once

#include <string>
#include <vector>

#include "engine/runtime/memory_budget.h"
#include "puzzles/generate/spec/spec.h"
#include "puzzles/generate/stack/gadget.h"

namespace geodesic {

// A base under any number of gadgets, each of which drives all that is below it (see gadget.h).
struct Stack {
  std::vector<ProvenGadget> levels;  // the base first
  Vertex spare = 0;                  // vertices that are joined to all of those, and never used
};

// The optimum.
Integer moves_of(const Stack& stack);

// As in "a base of length 34 on 17 vertices, under 3 x (8d+21 on 14)".
std::string describe(const Stack& stack);

// The vertices are numbered from 1, level by level. The tokens take the spec's colours in turn,
// and the goal has them where a shortest solution leaves them, so colours cost no move.
Tokens build_board(const Stack& stack, const Spec& spec, MemoryBudget& budget);

}  // namespace geodesic
