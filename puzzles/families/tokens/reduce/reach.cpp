#include "puzzles/families/tokens/reduce/reduce.h"

#include <algorithm>
#include <cstdint>

namespace geodesic {

std::vector<Vertex> frozen_tokens(const Graph& graph, const std::vector<Colour>& position) {
  // The frozen tokens beside each vertex. When there is one, their exclusive or is that one.
  std::vector<std::uint32_t> blockers(graph.vertices());
  std::vector<Vertex> blocker(graph.vertices());
  std::vector<Vertex> frozen;
  for (Vertex token = 0; token < graph.vertices(); ++token) {
    if (position[token] == Tokens::kEmpty) continue;
    frozen.push_back(token);
    for (const Vertex neighbour : graph.neighbours(token)) {
      ++blockers[neighbour];
      blocker[neighbour] ^= token;
    }
  }
  std::vector<Vertex> thawing;
  for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) {
    if (blockers[vertex] == 1) thawing.push_back(blocker[vertex]);
  }
  std::vector<bool> thawed(graph.vertices());
  while (!thawing.empty()) {
    const Vertex token = thawing.back();
    thawing.pop_back();
    if (thawed[token]) continue;
    thawed[token] = true;
    for (const Vertex neighbour : graph.neighbours(token)) {
      blocker[neighbour] ^= token;
      if (--blockers[neighbour] == 1) thawing.push_back(blocker[neighbour]);
    }
  }
  std::erase_if(frozen, [&](Vertex token) { return thawed[token]; });
  return frozen;
}

std::vector<bool> out_of_reach(const Graph& graph, const std::vector<Colour>& position,
                               const std::vector<std::vector<Vertex>>& cliques) {
  std::vector<std::uint32_t> clique_of(graph.vertices());
  for (std::uint32_t clique = 0; clique < cliques.size(); ++clique) {
    for (const Vertex vertex : cliques[clique]) clique_of[vertex] = clique;
  }
  std::vector<std::vector<Vertex>> blocked_by(cliques.size());
  std::vector<std::uint32_t> blockers(graph.vertices());
  for (Vertex token = 0; token < graph.vertices(); ++token) {
    if (position[token] == Tokens::kEmpty) continue;
    for (const Vertex neighbour : graph.neighbours(token)) {
      if (clique_of[neighbour] == clique_of[token]) continue;
      blocked_by[clique_of[token]].push_back(neighbour);
      ++blockers[neighbour];
    }
  }
  std::vector<Vertex> reached;
  for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) {
    if (blockers[vertex] == 0) reached.push_back(vertex);
  }
  std::vector<bool> unreached(graph.vertices(), true);
  while (!reached.empty()) {
    const Vertex vertex = reached.back();
    reached.pop_back();
    unreached[vertex] = false;
    std::erase_if(blocked_by[clique_of[vertex]], [&](Vertex blocked) {
      if (graph.joined(vertex, blocked)) return false;
      if (--blockers[blocked] == 0) reached.push_back(blocked);
      return true;
    });
  }
  return unreached;
}

}  // namespace geodesic
