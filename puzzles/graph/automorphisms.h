#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <span>
#include <vector>

#include "engine/runtime/runtime.h"
#include "puzzles/graph/graph.h"

namespace geodesic {

using Permutation = std::vector<Vertex>;

// Permutations of the vertices that keep each one's colour, and the arcs, which run from a vertex
// to its `successors`. They generate all such, unless those take more than some milliseconds' work
// to find. Work is counted in steps, so the result does not depend on timing.
std::vector<Permutation> find_automorphisms(
    std::span<const std::uint64_t> colours,
    absl::FunctionRef<std::span<const Vertex>(Vertex)> successors, bool directed, Runtime& runtime);

// The edges of a small graph, renumbered and sorted so that isomorphic graphs get the same list.
// Vertices keep their kind: the first kinds[0] are of one, the next kinds[1] of another, and so on.
std::vector<Edge> canonical_edges(std::span<const Vertex> kinds, std::span<const Edge> edges);

}  // namespace geodesic
