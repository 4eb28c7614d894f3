#pragma once

#include <optional>
#include <string>
#include <vector>

#include "puzzles/config/value.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

Tokens read_tokens(const Value& config);

// The key 'rule', if the config has it.
std::optional<Tokens::Rule> read_rule(const Value& config);

// What is wrong with one more token on `vertex`, in words that complete "the start has ...".
std::optional<std::string> clash_at(Vertex vertex, const std::vector<Colour>& position,
                                    const Graph& graph);

}  // namespace geodesic
