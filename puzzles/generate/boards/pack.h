#pragma once

#include <cstddef>
#include <vector>

#include "engine/runtime/runtime.h"
#include "puzzles/generate/brief.h"

namespace geodesic {

// `count` tidy boards from one run of the search in anneal.h, the easiest first. Their lengths are
// spread evenly up to the hardest found, or to brief.moves, and repeat only if there are too few.
// No two are the same but for the names of vertices and colours, or for swapping start and goal.
//
// There are fewer if the search found fewer, and none if it did not meet brief.moves.
std::vector<Generated> anneal_pack(const Brief& brief, std::size_t count, Runtime& runtime);

}  // namespace geodesic
