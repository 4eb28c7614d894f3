#include "puzzles/families/tokens/model/placements.h"

#include <algorithm>
#include <numeric>

#include "engine/runtime/runtime.h"

namespace geodesic {

Cliques greedy_cliques(const Graph& graph, std::vector<bool> taken) {
  Cliques cliques;
  for (Vertex first = 0; first < graph.vertices(); ++first) {
    if (taken[first]) continue;
    std::vector<Vertex>& clique = cliques.emplace_back(1, first);
    taken[first] = true;
    for (const Vertex next : graph.neighbours(first)) {
      const auto is_joined = [&](Vertex member) { return graph.joined(member, next); };
      if (taken[next] || !std::ranges::all_of(clique, is_joined)) continue;
      clique.push_back(next);
      taken[next] = true;
    }
  }
  return cliques;
}

// A clique holds at most one token, so a branch ends when fewer cliques than tokens are left.
void for_each_independent_set(const Graph& graph, const Cliques& cliques, std::size_t size,
                              Runtime& runtime,
                              absl::FunctionRef<bool(const std::vector<Vertex>&)> visit) {
  std::vector<Vertex> order;
  std::vector<std::size_t> cliques_left;  // from each place in the order on
  for (std::size_t index = 0; index < cliques.size(); ++index) {
    order.insert(order.end(), cliques[index].begin(), cliques[index].end());
    cliques_left.resize(order.size(), cliques.size() - index);
  }
  std::vector<std::uint32_t> covers(graph.vertices());
  std::vector<std::size_t> places;
  std::vector<Vertex> set;
  for (std::size_t next = 0;; ++next) {
    runtime.poll();
    if (set.size() == size && !visit(set)) return;
    if (set.size() == size || next == order.size() || set.size() + cliques_left[next] < size) {
      if (set.empty()) return;
      for (const Vertex neighbour : graph.neighbours(set.back())) --covers[neighbour];
      next = places.back();
      places.pop_back();
      set.pop_back();
    } else if (covers[order[next]] == 0) {
      places.push_back(next);
      set.push_back(order[next]);
      for (const Vertex neighbour : graph.neighbours(set.back())) ++covers[neighbour];
    }
  }
}

}  // namespace geodesic
