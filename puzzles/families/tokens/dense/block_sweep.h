#pragma once

#include <memory>

#include "engine/breadth_first/sweep.h"
#include "puzzles/families/tokens/model/domain.h"

namespace geodesic {

// Whether the rules are the plain ones, and the puzzle is small enough that its blocks may fit.
bool may_fit_blocks(const TokensDomain& domain);

// Breadth-first search over a BlockSpace, in three bits a state: the last two layers, and the
// transpose of the front. Null if the space is too large.
std::shared_ptr<const SweepOffer> offer_blocks(const std::shared_ptr<const TokensDomain>& domain,
                                               StateView start, Runtime& runtime);

}  // namespace geodesic
