#pragma once

#include <absl/functional/function_ref.h>

#include "engine/problem/problem.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

// Visits those of one size that have no barred vertex, until told to stop.
void for_each_independent_set(const Graph& graph, const std::vector<bool>& barred, std::size_t size,
                              Runtime& runtime,
                              absl::FunctionRef<bool(const std::vector<Vertex>&)> visit);

// Lists every legal way to put the tokens on the board.
StateLister placements_of(std::shared_ptr<const Tokens> tokens,
                          std::shared_ptr<const Domain> domain);

}  // namespace geodesic
