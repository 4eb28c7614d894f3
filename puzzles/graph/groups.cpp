#include "puzzles/graph/groups.h"

#include <algorithm>
#include <random>
#include <utility>

namespace geodesic {
namespace {

bool are_twins(const Graph& graph, Vertex a, Vertex b) {
  if (!graph.joined(a, b) || graph.neighbours(a).size() != graph.neighbours(b).size()) return false;
  auto theirs = graph.neighbours(b).begin();
  for (const Vertex neighbour : graph.neighbours(a)) {
    if (neighbour == b) continue;
    if (*theirs == a) ++theirs;
    if (*theirs++ != neighbour) return false;
  }
  return true;
}

}  // namespace

std::vector<std::vector<Vertex>> Groups::members() const {
  std::vector<std::vector<Vertex>> lists(count);
  for (Vertex vertex = 0; vertex < of.size(); ++vertex) {
    if (of[vertex] != kNone) lists[of[vertex]].push_back(vertex);
  }
  return lists;
}

Groups components(const Graph& graph) {
  Groups groups{std::vector(graph.vertices(), Groups::kNone)};
  std::vector<Vertex> waiting;
  for (Vertex root = 0; root < graph.vertices(); ++root) {
    if (groups.of[root] != Groups::kNone) continue;
    groups.of[root] = groups.count;
    for (waiting = {root}; !waiting.empty();) {
      const Vertex vertex = waiting.back();
      waiting.pop_back();
      for (const Vertex neighbour : graph.neighbours(vertex)) {
        if (groups.of[neighbour] != Groups::kNone) continue;
        groups.of[neighbour] = groups.count;
        waiting.push_back(neighbour);
      }
    }
    ++groups.count;
  }
  return groups;
}

Groups twin_classes(const Graph& graph) {
  // Twins have equal sums of random weights over their closed neighbourhoods.
  std::vector<std::uint64_t> weights(graph.vertices());
  std::ranges::generate(weights, std::mt19937_64());
  std::vector<std::pair<std::uint64_t, Vertex>> sums;
  sums.reserve(graph.vertices());
  for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) {
    std::uint64_t sum = weights[vertex];
    for (const Vertex neighbour : graph.neighbours(vertex)) sum += weights[neighbour];
    sums.emplace_back(sum, vertex);
  }
  std::ranges::sort(sums);

  Groups groups{std::vector(graph.vertices(), Groups::kNone)};
  for (std::size_t at = 0; at < sums.size(); ++at) {
    const auto [sum, vertex] = sums[at];
    const bool is_twin =
        at > 0 && sums[at - 1].first == sum && are_twins(graph, sums[at - 1].second, vertex);
    if (!is_twin) ++groups.count;
    groups.of[vertex] = groups.count - 1;
  }
  return groups;
}

std::vector<Graph> subgraphs(const Graph& graph, const Groups& groups, Poll poll) {
  std::vector<Graph> graphs;
  std::vector<Vertex> renumbered(graph.vertices());
  std::vector<Edge> edges;
  for (const std::vector<Vertex>& members : groups.members()) {
    Names names;
    edges.clear();
    for (const Vertex vertex : members) {
      poll();
      renumbered[vertex] = names.add(graph.names()[vertex]);
      for (const Vertex neighbour : graph.neighbours(vertex)) {
        if (neighbour > vertex) break;
        if (groups.of[neighbour] != groups.of[vertex]) continue;
        edges.emplace_back(renumbered[neighbour], renumbered[vertex]);
      }
    }
    graphs.emplace_back(std::move(names), edges, poll);
  }
  return graphs;
}

std::optional<std::vector<std::uint8_t>> bipartition(const Graph& graph) {
  constexpr std::uint8_t kUnknown = 2;
  std::vector<std::uint8_t> sides(graph.vertices(), kUnknown);
  std::vector<Vertex> stack;
  for (Vertex root = 0; root < graph.vertices(); ++root) {
    if (sides[root] != kUnknown) continue;
    sides[root] = 0;
    for (stack = {root}; !stack.empty();) {
      const Vertex vertex = stack.back();
      stack.pop_back();
      for (const Vertex next : graph.neighbours(vertex)) {
        if (sides[next] == sides[vertex]) return std::nullopt;
        if (sides[next] == kUnknown) stack.push_back(next);
        sides[next] = 1 - sides[vertex];
      }
    }
  }
  return sides;
}

}  // namespace geodesic
