#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/runtime/runtime.h"
#include "puzzles/generate/spec/spec.h"

// Hard boards that are small enough to search millions of times. A Population of chains mutates
// boards and scores each with an Evaluator. Their finds go into an Archive, which tidies those that
// are picked and tells copies apart by their canonical form.

namespace geodesic {

// The hardest board that annealing finds on exactly spec.vertices vertices, numbered from 1; or
// the first that it finds with exactly spec.moves. Nothing if it found no such board.
//
// It runs until spec.steps boards are scored or the runtime stops it, and then returns the best of
// the finished rounds. Neither limit steers the search, and nor does the number of threads.
//
// The board is tidy: no part of it is idle.
//  - A vertex is idle if some shortest solution moves no token to it or from it.
//  - A token is idle if some shortest solution never moves it. Its vertex is then idle too.
//  - An edge is idle if the optimum is the same without it, unless a board that has to be connected
//    would fall apart.
// A tidy board is preferred to a harder one with an idle vertex. Some specs allow none, such as 3
// moves on 20 vertices. If none turns up, the board keeps the vertices and tokens that were asked
// for, and a notice says what is idle.
//
// Throws InputError as check_possible() does, or for too many vertices; and LimitReached only if
// the memory budget is too small to begin.
std::optional<Generated> anneal_board(const Spec& spec, Runtime& runtime);

// `count` tidy boards from one run of the same search, the easiest first. Their lengths are
// spread evenly up to the hardest found, or to spec.moves, and repeat only if there are too few.
// No two are the same but for the names of vertices and colours, or for swapping start and goal.
//
// There are fewer if the search found fewer, and none if it did not meet spec.moves.
std::vector<Generated> anneal_pack(const Spec& spec, std::size_t count, Runtime& runtime);

}  // namespace geodesic
