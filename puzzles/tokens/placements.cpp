#include "puzzles/tokens/placements.h"

#include <algorithm>
#include <numeric>

#include "engine/runtime/runtime.h"
#include "puzzles/tokens/cliques.h"

namespace geodesic {
namespace {

using Cliques = std::vector<std::vector<Vertex>>;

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

// Visits the independent sets of one size until told to stop. A clique holds at most one token, so
// a branch ends when fewer cliques than tokens are left.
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

}  // namespace

void for_each_independent_set(const Graph& graph, const std::vector<bool>& barred, std::size_t size,
                              Runtime& runtime,
                              absl::FunctionRef<bool(const std::vector<Vertex>&)> visit) {
  for_each_independent_set(graph, greedy_cliques(graph, barred), size, runtime, visit);
}

StateLister placements_of(std::shared_ptr<const Tokens> tokens,
                          std::shared_ptr<const Domain> domain) {
  return [tokens = std::move(tokens), domain = std::move(domain)](const StateVisitor& visit,
                                                                  Runtime& runtime) {
    std::vector<Colour> colours = tokens->start;
    std::erase(colours, Tokens::kEmpty);
    std::ranges::sort(colours);
    const auto visit_colourings = [&](const std::vector<Vertex>& set) {
      State state(domain->words());
      do {
        for (std::size_t at = 0; at < set.size(); ++at)
          domain->layout().set(state, set[at], colours[at]);
        if (!visit(state)) return false;
      } while (std::ranges::next_permutation(colours).found);
      return true;
    };
    const std::optional<Cliques> tight = token_cliques(*tokens);
    for_each_independent_set(
        *tokens->graph,
        tight ? *tight : greedy_cliques(*tokens->graph, std::vector<bool>(tokens->start.size())),
        colours.size(), runtime, visit_colourings);
  };
}

}  // namespace geodesic
