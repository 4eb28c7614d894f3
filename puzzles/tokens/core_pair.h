#pragma once

#include <filesystem>

#include "puzzles/config/value.h"
#include "puzzles/tokens/variants/variant.h"

namespace geodesic {

// A puzzle as the CoRe Challenge gives it: a DIMACS graph, and a file of the start and the goal.
// `settings` may hold a rule, which is otherwise jumping, and the keys 'threshold' and 'blocking'.
Variant read_core_pair(const std::filesystem::path& graph, const std::filesystem::path& positions,
                       const Value& settings);

}  // namespace geodesic
