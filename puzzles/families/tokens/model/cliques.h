#pragma once

#include <optional>
#include <vector>

#include "puzzles/families/tokens/model/tokens.h"

namespace geodesic {

// A partition of all the vertices into as many cliques as there are tokens, if a search of about
// linear time finds one. A clique has room for one token, so each keeps its own for ever, and every
// jump is a slide. The cliques are in the order of the start's tokens, each in increasing order.
std::optional<std::vector<std::vector<Vertex>>> token_cliques(const Tokens& tokens);

}  // namespace geodesic
