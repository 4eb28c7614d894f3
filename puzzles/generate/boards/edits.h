#pragma once

#include <cstdint>
#include <vector>

#include "engine/runtime/rng.h"
#include "puzzles/generate/boards/evaluator.h"
#include "puzzles/generate/boards/small_board.h"

namespace geodesic::boards {

// A board to anneal from, with so many tokens. It meets the spec, and its goal is its start.
SmallPuzzle first_puzzle(const Spec& spec, std::uint32_t tokens, Rng& rng);

// Changes the graph or the start a little. The result may break any rule, and its goal, moves
// and idle vertices are out of date.
void mutate(SmallPuzzle& puzzle, const Spec& spec, Rng& rng);

// The capacity that tidying needs of its evaluator.
inline constexpr std::uint32_t kMostTidyStates = 1 << 17;

// Removes idle edges until none is left, and keeps the optimum and `idle` true. Returns false if
// some edge stays only because the board has too many states without it to tell.
bool remove_idle_edges(SmallPuzzle& puzzle, const Spec& spec, Evaluator& evaluator);

// Equal for two puzzles exactly if they differ only in the names of vertices and colours, or in
// which end is the start.
std::vector<Edge> canonical_form(const SmallPuzzle& puzzle, std::uint32_t colours);

}  // namespace geodesic::boards
