#pragma once

#include <memory>
#include <vector>

#include "engine/problem/problem.h"
#include "puzzles/tokens/variants/domain.h"

namespace geodesic {

// "misplaced" for every variant, and "nearest" and "matching" where tokens slide along edges.
std::vector<HeuristicOffer> offer_heuristics(const std::shared_ptr<const VariantDomain>& domain);

}  // namespace geodesic
