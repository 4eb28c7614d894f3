#pragma once

#include <vector>

#include "puzzles/graph/groups.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

// The puzzle on each group of vertices, with only the colours that are in it. All names are kept.
std::vector<Tokens> split(const Tokens& tokens, const Groups& groups);

// The puzzle on the vertices that are not marked, of which there may be none.
Tokens without(const Tokens& tokens, const std::vector<bool>& removed);

// The same puzzle from the goal to the start. Every move can be undone, so it has the same answer.
Tokens reversed(Tokens tokens);

}  // namespace geodesic
