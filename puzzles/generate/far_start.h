#pragma once

#include <optional>

#include "engine/problem/problem.h"
#include "puzzles/generate/ends.h"

namespace geodesic {

// As choose_ends(), for a problem that lists a set of goals and keeps it: the start that is
// farthest from them all, or one that is brief.moves away. A step is one move farther.
std::optional<Ends> choose_start(const Problem& problem, const Brief& brief, Runtime& runtime);

}  // namespace geodesic
