#pragma once

#include <filesystem>

#include "puzzles/config/value.h"
#include "puzzles/text/text_file.h"
#include "puzzles/tokens/variants/variant.h"

namespace geodesic {

// How the first comment of a generated file begins and, in a graph for sliding tokens, ends.
inline constexpr const char* kGeneratedMark = "Made by geodesic generate";
inline constexpr const char* kSlideSetting = "rule=slide";

// Whether an unread graph begins with such a comment. The format itself has no place for a rule.
bool is_made_for_sliding(const TextFile& graph);

// A puzzle as the CoRe Challenge gives it: a DIMACS graph, and a file of the start and the goal.
// `settings` may hold a rule, which is otherwise jumping, and the keys 'threshold' and 'blocking'.
Variant read_core_pair(TextFile& graph, const std::filesystem::path& positions,
                       const Value& settings);

}  // namespace geodesic
