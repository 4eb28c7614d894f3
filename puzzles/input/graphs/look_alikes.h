#pragma once

#include <optional>

#include "puzzles/graph/graph.h"

namespace geodesic {

// Two names, the earlier first, that may be one vertex typed in two ways, unless both are `listed`.
// They differ only in case, in quotes or brackets around them, in a comment or a list that goes
// on after them, or in how a whole number is written.
std::optional<Edge> find_look_alikes(const Names& names, const Names& listed);

}  // namespace geodesic
