#include "puzzles/tokens/symmetry.h"

#include <absl/container/flat_hash_map.h>

#include <utility>

#include "engine/symmetry/worthwhile.h"
#include "puzzles/graph/automorphisms.h"

namespace geodesic {

SymmetryFinder graph_symmetries(const Tokens& tokens, std::shared_ptr<const Domain> domain) {
  return [graph = tokens.graph, domain = std::move(domain)](std::span<const State> fixed,
                                                            Runtime& runtime) {
    if (!may_move_variables(domain->layout())) return std::vector<Relabelling>();

    // Vertices are of one kind while the states so far give them the same colours.
    std::vector<std::uint64_t> kinds(graph->vertices());
    for (const State& state : fixed) {
      absl::flat_hash_map<std::pair<std::uint64_t, Colour>, std::uint64_t> refined;
      for (Vertex vertex = 0; vertex < graph->vertices(); ++vertex) {
        const Colour colour = domain->layout().get(state, vertex);
        kinds[vertex] = refined.try_emplace({kinds[vertex], colour}, refined.size()).first->second;
      }
    }
    const auto neighbours_of = [&](Vertex vertex) { return graph->neighbours(vertex); };
    std::vector<Relabelling> generators;
    for (Permutation& vertices : find_automorphisms(kinds, neighbours_of, false, runtime)) {
      generators.push_back({.variables = std::move(vertices), .values = {}});
    }
    return generators;
  };
}

}  // namespace geodesic
