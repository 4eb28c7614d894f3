#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/problem/problem.h"
#include "puzzles/towers/domain.h"

// Lower bounds from the same puzzle with all but some consecutive sizes taken away.

namespace geodesic {

// "misplaced" adds up the moves that each size needs alone, and "patterns" those of larger groups,
// as large as `most_entries` in all their tables allows.
std::vector<HeuristicOffer> offer_heuristics(const std::shared_ptr<const TowersDomain>& domain,
                                             std::size_t most_entries = 1 << 22);

// A proof that there is no solution, if some size has none even alone.
std::optional<std::string> find_stranded_size(const Towers& towers, Runtime& runtime);

}  // namespace geodesic
