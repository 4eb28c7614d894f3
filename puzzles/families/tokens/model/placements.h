#pragma once

#include <absl/functional/function_ref.h>

#include "engine/runtime/runtime.h"
#include "puzzles/graph/graph.h"

namespace geodesic {

using Cliques = std::vector<std::vector<Vertex>>;

// Cliques that cover the vertices which are not `taken`.
Cliques greedy_cliques(const Graph& graph, std::vector<bool> taken);

// Visits the independent sets of one size among the vertices of `cliques`, until told to stop.
void for_each_independent_set(const Graph& graph, const Cliques& cliques, std::size_t size,
                              Runtime& runtime,
                              absl::FunctionRef<bool(const std::vector<Vertex>&)> visit);

}  // namespace geodesic
