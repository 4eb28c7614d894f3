#pragma once

#include <memory>
#include <vector>

#include "engine/model/heuristic.h"
#include "engine/model/problem.h"
#include "engine/runtime/runtime.h"
#include "puzzles/families/tokens/heuristics/incremental.h"
#include "puzzles/families/tokens/model/domain.h"
#include "puzzles/families/tokens/model/tokens.h"

namespace geodesic {

// "misplaced" and, where tokens slide along edges, "nearest" and "matching".
std::vector<HeuristicOffer> offer_heuristics(const std::shared_ptr<const TokensDomain>& domain);

// The same for the plain rules, under which each comes with a move selector.
std::vector<HeuristicOffer> offer_plain_heuristics(
    const std::shared_ptr<const TokensDomain>& domain);

// The moves by what they do to the count of misplaced tokens, under either rule.
std::unique_ptr<MoveSelector> select_by_misplaced(const Tokens& tokens, const Layout& layout,
                                                  Runtime& runtime);

// The slides by what they do to the estimate of `bound`.
std::unique_ptr<MoveSelector> select_slides(const Tokens& tokens, const Layout& layout,
                                            std::unique_ptr<IncrementalBound> bound,
                                            Runtime& runtime);

}  // namespace geodesic
