#pragma once

#include <filesystem>
#include <initializer_list>

#include "puzzles/config/value.h"
#include "puzzles/tokens/variants/variant.h"

namespace geodesic {

// The keys that list edges of a special kind.
inline const std::initializer_list<const char*> kEdgeKeys = {"one_way", "block_only", "carry_only",
                                                             "colour_only"};

// Sets the graph and the kinds of its edges, from those keys, 'vertices', and 'edges' or 'graph',
// whose file is looked for in `folder`.
void read_board(const Value& config, const std::filesystem::path& folder, Variant& variant);

}  // namespace geodesic
