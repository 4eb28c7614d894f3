#include <absl/container/flat_hash_map.h>

#include "puzzles/families/tokens/proof/proofs.h"

namespace geodesic {

std::optional<std::string> disprove_by_parity(const Tokens& tokens,
                                              std::array<std::vector<Vertex>, 2>* sides_found) {
  const Graph& graph = *tokens.graph;
  const auto carries = [&](Vertex a, Vertex b) { return tokens.kind_of(a, b).carries; };
  std::vector<std::int8_t> sides(graph.vertices(), -1);
  for (Vertex root = 0; root < graph.vertices(); ++root) {
    if (sides[root] >= 0) continue;
    sides[root] = 0;
    bool is_bipartite = true;
    std::vector<Vertex> component{root};
    for (std::size_t at = 0; at < component.size(); ++at) {
      const Vertex vertex = component[at];
      for (const Vertex next : graph.neighbours(vertex)) {
        if (!carries(vertex, next)) continue;
        is_bipartite = is_bipartite && sides[next] != sides[vertex];
        if (sides[next] >= 0) continue;
        sides[next] = static_cast<std::int8_t>(1 - sides[vertex]);
        component.push_back(next);
      }
    }

    // The hole counts as a colour.
    absl::flat_hash_map<Colour, Vertex> homes;
    for (const Vertex vertex : component) homes[tokens.goal[vertex]] = vertex;
    if (!is_bipartite || homes.size() != component.size() || !homes.contains(Tokens::kEmpty))
      continue;
    absl::flat_hash_map<Vertex, Vertex> images;
    bool is_odd = false;
    for (const Vertex vertex : component) {
      const auto home = homes.extract(tokens.start[vertex]);
      if (!home) break;
      images[vertex] = home.mapped();
      if (home.key() == Tokens::kEmpty) is_odd = sides[vertex] != sides[home.mapped()];
    }
    if (!homes.empty()) continue;
    for (const Vertex vertex : component) {
      for (; images[vertex] != vertex; is_odd = !is_odd)
        std::swap(images[vertex], images[images[vertex]]);
    }
    if (!is_odd) continue;
    for (std::size_t at = 0; sides_found != nullptr && at < component.size(); ++at)
      (*sides_found)[sides[component[at]]].push_back(component[at]);
    return "the start and the goal differ in parity";
  }
  return std::nullopt;
}

}  // namespace geodesic
