#pragma once

#include <filesystem>

#include "puzzles/config/value.h"
#include "puzzles/tokens/variants/variant.h"

namespace geodesic {

// Any token puzzle, plain or not. A graph file that the config names is looked for in `folder`.
Variant read_variant(const Value& config, const std::filesystem::path& folder);

// The two halves that need no board from the config: the rules of a move, and, once the start and
// the goal are known, whether they keep those rules.
Variant read_move_rules(const Value& config, Variant::Rule default_rule);
void check_threshold(const Value& config, const Variant& variant);

}  // namespace geodesic
