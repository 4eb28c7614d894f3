#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <vector>

#include "puzzles/families/tokens/model/tokens.h"

// Random token puzzles of at most 32 vertices, and plain answers to questions about them.

namespace geodesic {

using VertexBits = std::uint32_t;

// Sparse, dense, bipartite or made of cliques; often with twins and several components.
Graph small_graph(std::mt19937& random);

// Under either rule, plain or coloured, mostly with as many tokens as fit or nearly.
Tokens small_tokens(unsigned seed);

std::vector<VertexBits> independent_sets(const Graph& graph);

// By breadth-first search, with the rules written out.
std::optional<std::uint64_t> plain_length(const Tokens& tokens);

}  // namespace geodesic
