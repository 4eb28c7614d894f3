#pragma once

#include <optional>
#include <string>

#include "engine/problem/problem.h"
#include "puzzles/tokens/variants/domain.h"

namespace geodesic {

// For coins on a lattice, where a search may never run out of states: a proof that the goal is too
// loose for any two moves to end in it, and that fewer do not reach it.
std::optional<std::string> disprove_by_last_moves(const VariantDomain& domain,
                                                  const Problem& problem);

}  // namespace geodesic
