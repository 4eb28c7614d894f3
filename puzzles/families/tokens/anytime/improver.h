#pragma once

#include "engine/anytime/anytime.h"
#include "engine/runtime/rng.h"
#include "puzzles/families/tokens/anytime/board.h"

namespace geodesic {

// A first solution where all tokens are alike. It may never end.
Transfers push_until_ends_meet(const SlideBoard& board, const Relaxation& relaxed, Rng& rng,
                               Runtime& runtime);

// Finds a solution and shortens it, until it meets the lower bound or stalls far from that. It may
// never find one.
void improve(const SlideBoard& board, const Relaxation& relaxed, std::uint64_t seed, Bounds& bounds,
             Runtime& runtime);

}  // namespace geodesic
