#pragma once

#include <memory>

#include "puzzles/puzzle.h"
#include "puzzles/tokens/variants/domain.h"
#include "puzzles/tokens/variants/variant.h"

namespace geodesic {

Problem problem_of(const std::shared_ptr<const VariantDomain>& domain);

std::unique_ptr<Puzzle> make_puzzle(Variant variant);

}  // namespace geodesic
