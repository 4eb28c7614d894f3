#pragma once

#include <vector>

#include "engine/runtime/runtime.h"
#include "puzzles/graph/groups.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

// The puzzle on each group of vertices, with only the colours that are in it. All names are kept.
std::vector<Tokens> split(const Tokens& tokens, const Groups& groups, const Runtime& runtime);

// The puzzle on the vertices that are not marked, of which there may be none.
Tokens without(const Tokens& tokens, const std::vector<bool>& removed, const Runtime& runtime);

// The same puzzle from the goal to the start. Every move can be undone, so it has the same answer.
Tokens reversed(Tokens tokens);

}  // namespace geodesic
