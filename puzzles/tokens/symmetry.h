#pragma once

#include "engine/problem/problem.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

// The automorphisms of the graph that leave the same colour on each vertex in all the fixed states.
SymmetryFinder graph_symmetries(const Tokens& tokens, std::shared_ptr<const Domain> domain);

}  // namespace geodesic
