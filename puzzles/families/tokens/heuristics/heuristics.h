#pragma once

#include <memory>
#include <vector>

#include "engine/model/problem.h"
#include "puzzles/families/tokens/model/domain.h"

namespace geodesic {

// "misplaced" and, where tokens slide along edges, "nearest" and "matching".
std::vector<HeuristicOffer> offer_heuristics(const std::shared_ptr<const TokensDomain>& domain);

// The same for the plain rules, under which each comes with a move selector.
std::vector<HeuristicOffer> offer_plain_heuristics(
    const std::shared_ptr<const TokensDomain>& domain);

}  // namespace geodesic
