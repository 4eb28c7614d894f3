#pragma once

#include <vector>

#include "puzzles/tokens/tokens.h"

// What can never happen from a position. Both analyses suppose that a token which may once leave a
// place is out of the way from then on, so they err only towards saying that a move is possible.

namespace geodesic {

// The tokens that can never slide: each vertex beside one of them is beside another of them too, so
// none can be the first to go.
std::vector<Vertex> frozen_tokens(const Graph& graph, const std::vector<Colour>& position);

// Marks vertices that never hold a token, given token_cliques(). A vertex is out of reach while it
// is joined to all the vertices that the token of some other clique can reach.
std::vector<bool> out_of_reach(const Graph& graph, const std::vector<Colour>& position,
                               const std::vector<std::vector<Vertex>>& cliques);

}  // namespace geodesic
