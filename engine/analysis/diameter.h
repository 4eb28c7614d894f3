#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>

#include "engine/analysis/whole_graph.h"
#include "engine/symmetry/symmetry.h"

namespace geodesic {

struct FarPair {
  State start, goal;
  std::uint64_t distance = 0;
};

struct DiameterSoFar {
  FarPair farthest;
  std::uint64_t at_most = 0;
  std::uint64_t searches = 0;
  Cost cost;
};

// The symmetries of the moves, whatever they do to the start.
Symmetry symmetry_of_whole(const Problem& problem, Runtime& runtime);

// Looks for the two states that are the most moves apart, of those that any moves join. A search
// from one state bounds how far those near it can reach (Takes and Kosters), so few need their own.
//
// After each round it calls `go_on` with what it knows, and stops if told to.
// Returns whether it finished: the last pair given, if any, is then the farthest.
bool find_diameter(const WholeGraph& graph, const Components& components, const Symmetry& symmetry,
                   Runtime& runtime, absl::FunctionRef<bool(const DiameterSoFar&)> go_on);

}  // namespace geodesic
