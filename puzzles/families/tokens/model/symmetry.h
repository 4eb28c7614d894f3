#pragma once

#include <memory>

#include "engine/model/problem.h"
#include "puzzles/families/tokens/model/domain.h"

namespace geodesic {

// The automorphisms that keep each edge's kind and direction, and any partial goal.
SymmetryFinder graph_symmetries(std::shared_ptr<const TokensDomain> domain);

}  // namespace geodesic
