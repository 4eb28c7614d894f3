#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "engine/model/problem.h"
#include "puzzles/generate/spec/spec.h"
#include "puzzles/model/puzzle.h"

namespace geodesic {

struct Ends {
  State start, goal;
  Integer moves;            // the proven optimum
  std::uint64_t steps = 0;  // with this many, the same spec gives these ends again
  bool hardest = false;     // proven: no two states of the board are farther apart
};

// Makes the puzzle of one board with these ends.
using Pose = std::function<std::unique_ptr<Puzzle>(StateView start, StateView goal)>;

// The hardest start and goal that it finds on the board of `puzzle`, or two that are exactly
// spec.moves apart; nothing if it found none. Of the rest of the spec it heeds the seed, and the
// steps, which count searches. When the runtime stops it, it returns what it has, or else throws
// LimitReached.
//
// Throws InputError if it proves that there are no such ends.
std::optional<Ends> choose_ends(const Puzzle& puzzle, const Pose& pose, const Spec& spec,
                                Runtime& runtime);

// As choose_ends(), for a problem that lists a set of goals and keeps it: the start that is
// farthest from them all, or one that is spec.moves away. A step is one move farther.
std::optional<Ends> choose_start(const Problem& problem, const Spec& spec, Runtime& runtime);

}  // namespace geodesic
