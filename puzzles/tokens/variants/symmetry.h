#pragma once

#include <memory>

#include "engine/problem/problem.h"
#include "puzzles/tokens/variants/domain.h"

namespace geodesic {

// The automorphisms that keep each edge's kind and direction, and any partial goal.
SymmetryFinder variant_symmetries(std::shared_ptr<const VariantDomain> domain);

}  // namespace geodesic
