#pragma once

#include <cstdint>

#include "puzzles/generate/boards/evaluator.h"
#include "puzzles/generate/boards/small_board.h"

namespace geodesic::boards {

// The capacity that tidying needs of its evaluator.
inline constexpr std::uint32_t kMostTidyStates = 1 << 17;

// Removes idle edges until none is left, and keeps the optimum and `idle` true. Returns false if
// some edge stays only because the board has too many states without it to tell.
bool remove_idle_edges(SmallPuzzle& puzzle, const Spec& spec, Evaluator& evaluator);

}  // namespace geodesic::boards
