#pragma once

#include <memory>
#include <vector>

#include "engine/core/domain.h"
#include "engine/problem/problem.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

// "misplaced" and, for sliding, "nearest" and "matching". Each comes with a move selector.
std::vector<HeuristicOffer> offer_heuristics(const std::shared_ptr<const Tokens>& tokens,
                                             const std::shared_ptr<const Domain>& domain);

}  // namespace geodesic
