#pragma once

#include "engine/anytime/anytime.h"
#include "puzzles/families/tokens/model/tokens.h"

namespace geodesic {

// The method `anytime` for sliding tokens. docs/token-methods.md tells how it works, and why it is
// sound.
//
//   board.h      the puzzle as arcs, and the waste of each slide by a least-cost flow
//   encoding.h   lower bounds, and in the end a shortest solution, by core-guided SAT
//   improver.h   a first solution, and local search

// Whether tokens slide along edges to one goal state, with no rule of touching.
bool suits_optimizer(const Tokens& tokens);

// With a `witness`, a solution that outlives it, the prover checks every clause against that.
Optimizer optimizer_of(Tokens tokens, Runtime& runtime, const Transfers* witness = nullptr);

}  // namespace geodesic
