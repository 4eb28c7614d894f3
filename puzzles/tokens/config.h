#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "puzzles/config/value.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

// A graph file that the config names is looked for in `folder`.
Tokens read_tokens(const Value& config, const std::filesystem::path& folder);

// The key 'rule', if the config has it.
std::optional<Tokens::Rule> read_rule(const Value& config);

// In increasing order.
std::vector<Vertex> occupied_vertices(const std::vector<Colour>& position);

// What is wrong with one more token on `vertex`, in words that complete "the start has ...".
std::optional<std::string> clash_at(Vertex vertex, const std::vector<Colour>& position,
                                    const Graph& graph);

}  // namespace geodesic
