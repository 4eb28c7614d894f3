#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "puzzles/generate/brief.h"
#include "puzzles/puzzle.h"

namespace geodesic {

struct Ends {
  State start, goal;
  Integer moves;            // the proven optimum
  std::uint64_t steps = 0;  // with this many, the same brief gives these ends again
  bool hardest = false;     // proven: no two states of the board are farther apart
};

// Makes the puzzle of one board with these ends.
using Pose = std::function<std::unique_ptr<Puzzle>(StateView start, StateView goal)>;

// The hardest start and goal that it finds on the board of `puzzle`, or two that are exactly
// brief.moves apart; nothing if it found none. Of the rest of the brief it heeds the seed, and the
// steps, which count searches. When the runtime stops it, it returns what it has, or else throws
// LimitReached.
//
// Throws InputError if it proves that there are no such ends.
std::optional<Ends> choose_ends(const Puzzle& puzzle, const Pose& pose, const Brief& brief,
                                Runtime& runtime);

}  // namespace geodesic
