#pragma once

#include <cstdint>
#include <optional>

#include "puzzles/generate/ends.h"

namespace geodesic {

// Measures of a puzzle besides its length. None has been tried against what people find hard.
struct Grade {
  // On the shortest solution that has the fewest: the positions with a move that is on no shortest
  // solution, and does not lead back towards the start.
  std::uint64_t choices = 0;

  // Likewise: the moves after which the position differs from the goal in more places. Nothing if
  // there are several goals.
  std::optional<std::uint64_t> moves_away;

  // Positions nearer than the goal, from which no move leads farther from the start.
  std::uint64_t dead_ends = 0;

  bool is_unique = true;  // all shortest solutions make the same moves, in some order

  // Packs are in the order of this.
  auto rank() const { return std::pair(choices + moves_away.value_or(0), dead_ends); }
};

// Nothing if there is no solution among the first 2^17 states, or if states are very wide.
std::optional<Grade> grade(const Puzzle& puzzle);

// Keeps the goals, and finds the farthest start whose solution is unique, up to spec.moves. A step
// is one move farther. Nothing if it finds none. Throws InputError if it proves that there is none.
std::optional<Ends> choose_unique_start(const Puzzle& puzzle, const Spec& spec, Runtime& runtime);

}  // namespace geodesic
