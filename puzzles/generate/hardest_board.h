#pragma once

#include <optional>

#include "engine/runtime/runtime.h"
#include "puzzles/generate/spec/spec.h"

namespace geodesic {

// A stack's edges grow with the square of its vertices.
inline constexpr Vertex kMostStackedVertices = 10'000;

// The hardest board that it finds on exactly spec.vertices vertices, numbered from 1; or the first
// that it finds with exactly spec.moves. Nothing if it found no such board.
//
// Small boards come from anneal_board(), as do planar ones, those of bounded degree and those with
// too few or too many tokens to stack. The rest are an annealed base under gadgets, and may have
// idle parts; a notice gives the mix. At sizes where either may be harder, it tries both.
//
// It runs until spec.steps boards are scored or the runtime stops it, and then returns the best so
// far. Neither limit steers the search, and nor does the number of threads.
//
// Throws InputError for a spec that is impossible or too large, and LimitReached only for memory.
std::optional<Generated> hardest_board(const Spec& spec, Runtime& runtime);

}  // namespace geodesic
