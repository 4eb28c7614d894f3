#include "puzzles/graph/independence.h"

#include <algorithm>
#include <cstdint>
#include <queue>
#include <utility>

#include "puzzles/graph/groups.h"

namespace geodesic {
namespace {

constexpr Vertex kUnmatched = UINT32_MAX;

// Covers the vertices with cliques, taking the largest that it can find first.
class CliqueCover {
 public:
  CliqueCover(const Graph& graph, Runtime& runtime)
      : graph_(graph),
        runtime_(runtime),
        careful_steps_(kStepsPerElement * (graph.vertices() + graph.edges())),
        is_covered_(graph.vertices()),
        is_candidate_(graph.vertices()) {}

  std::vector<std::vector<Vertex>> run() {
    std::priority_queue<std::pair<std::size_t, Vertex>> hopes;
    for (Vertex vertex = 0; vertex < graph_.vertices(); ++vertex) {
      hopes.emplace(graph_.neighbours(vertex).size() + 1, vertex);
    }
    std::vector<std::vector<Vertex>> cliques;
    while (!hopes.empty()) {
      const Vertex vertex = hopes.top().second;
      hopes.pop();
      if (is_covered_[vertex] != 0) continue;
      std::vector<Vertex> clique = clique_around(vertex);
      if (is_careful() && !hopes.empty() && clique.size() < hopes.top().first) {
        hopes.emplace(clique.size(), vertex);
        continue;
      }
      for (const Vertex member : clique) is_covered_[member] = 1;
      cliques.push_back(std::move(clique));
    }
    return cliques;
  }

 private:
  static constexpr std::uint64_t kStepsPerElement = 1024;

  // After that it takes cliques as they come.
  bool is_careful() const { return steps_ < careful_steps_; }

  std::vector<Vertex> clique_around(Vertex vertex) {
    std::vector<Vertex> clique = {vertex};
    std::vector<Vertex> candidates(graph_.neighbours(vertex).begin(),
                                   graph_.neighbours(vertex).end());
    std::erase_if(candidates, [&](Vertex each) { return is_covered_[each] != 0; });
    runtime_.spend(200);
    while (!candidates.empty()) {
      Vertex best = candidates.front();
      if (is_careful()) {
        const std::vector<std::size_t> degrees = degrees_among(candidates);
        if (std::ranges::min(degrees) + 1 == candidates.size()) break;
        best = candidates[std::ranges::max_element(degrees) - degrees.begin()];
      }
      clique.push_back(best);
      runtime_.spend(20 * candidates.size());
      std::erase_if(candidates, [&](Vertex each) { return !graph_.joined(best, each); });
    }
    clique.insert(clique.end(), candidates.begin(), candidates.end());
    return clique;
  }

  std::vector<std::size_t> degrees_among(const std::vector<Vertex>& candidates) {
    for (const Vertex candidate : candidates) is_candidate_[candidate] = 1;
    std::vector<std::size_t> degrees;
    degrees.reserve(candidates.size());
    for (const Vertex candidate : candidates) {
      std::size_t degree = 0;
      for (const Vertex other : graph_.neighbours(candidate)) degree += is_candidate_[other];
      degrees.push_back(degree);
      steps_ += graph_.neighbours(candidate).size();
      runtime_.spend(graph_.neighbours(candidate).size() + 10);
    }
    for (const Vertex candidate : candidates) is_candidate_[candidate] = 0;
    return degrees;
  }

  const Graph& graph_;
  Runtime& runtime_;
  std::uint64_t steps_ = 0;
  std::uint64_t careful_steps_;
  std::vector<std::uint8_t> is_covered_;
  std::vector<std::uint8_t> is_candidate_;
};

// Gives as many vertices as it can a neighbour that no other is given: a matching between two
// copies of the graph. Each round grows disjoint alternating trees from the vertices without one.
std::vector<Vertex> successors(const Graph& graph, Runtime& runtime) {
  constexpr int kMostRounds = 64;
  std::vector<Vertex> next(graph.vertices(), kUnmatched);
  std::vector<Vertex> previous(graph.vertices(), kUnmatched);
  bool has_grown = true;
  for (int round = 0; round < kMostRounds && std::exchange(has_grown, false); ++round) {
    runtime.spend(10 * (graph.vertices() + graph.edges()));
    std::vector<Vertex> reached_from(graph.vertices(), kUnmatched);
    std::vector<std::pair<Vertex, Vertex>> queue;  // a vertex and the root of its tree
    for (Vertex root = 0; root < graph.vertices(); ++root) {
      if (next[root] == kUnmatched) queue.emplace_back(root, root);
    }
    for (std::size_t at = 0; at < queue.size(); ++at) {
      const auto [vertex, root] = queue[at];
      for (Vertex target : graph.neighbours(vertex)) {
        if (next[root] != kUnmatched) break;
        if (reached_from[target] != kUnmatched) continue;
        reached_from[target] = vertex;
        if (previous[target] != kUnmatched) {
          queue.emplace_back(previous[target], root);
          continue;
        }
        for (has_grown = true; target != kUnmatched; std::swap(target, next[previous[target]])) {
          previous[target] = reached_from[target];
        }
      }
    }
  }
  return next;
}

// Successors form cycles and paths, and a path is covered by its edges.
void cover_by_successors(const std::vector<Vertex>& next, std::vector<bool> is_done,
                         BoundEvidence& cover) {
  std::vector<bool> follows(next.size());
  for (const Vertex vertex : next) {
    if (vertex != kUnmatched) follows[vertex] = true;
  }
  for (const bool is_cycle : {false, true}) {
    for (Vertex first = 0; first < next.size(); ++first) {
      if (is_done[first] || follows[first] != is_cycle) continue;
      auto& parts = is_cycle ? cover.cycles : cover.cliques;
      parts.emplace_back();
      for (Vertex vertex = first; vertex != kUnmatched && !is_done[vertex]; vertex = next[vertex]) {
        if (!is_cycle && parts.back().size() == 2) parts.emplace_back();
        parts.back().push_back(vertex);
        is_done[vertex] = true;
      }
    }
  }
}

}  // namespace

// An independent set has at most one vertex in each clique of a cover. And each vertex outside the
// set is in at most two pairs of a vertex and its successor, while each pair has one such vertex.
std::size_t independence_bound(const Graph& graph, const std::vector<bool>& removed,
                               Runtime& runtime, BoundEvidence* evidence) {
  constexpr std::size_t kBytesForVertex = 256;
  constexpr std::size_t kBytesPerEdge = 48;
  const Reservation memory(runtime.memory(),
                           kBytesForVertex * graph.vertices() + kBytesPerEdge * graph.edges());
  const Kernel kernel = independence_kernel(graph, removed, runtime, evidence);
  const Groups groups = components(kernel.graph);
  struct Tally {
    std::size_t vertices = 0, cliques = 0, pairs = 0;

    std::size_t bound() const { return std::min(cliques, vertices - (pairs + 1) / 2); }
  };
  std::vector<Tally> tallies(groups.count);
  std::vector<std::vector<Vertex>> cliques = CliqueCover(kernel.graph, runtime).run();
  for (const std::vector<Vertex>& clique : cliques) ++tallies[groups.of[clique[0]]].cliques;
  const std::vector<Vertex> next = successors(kernel.graph, runtime);
  for (Vertex vertex = 0; vertex < next.size(); ++vertex) {
    ++tallies[groups.of[vertex]].vertices;
    if (next[vertex] != kUnmatched) ++tallies[groups.of[vertex]].pairs;
  }
  std::size_t bound = kernel.taken;
  for (const Tally& tally : tallies) bound += tally.bound();
  if (evidence == nullptr) return bound;

  std::vector<bool> is_in_clique(next.size());
  for (std::vector<Vertex>& clique : cliques) {
    const Tally& tally = tallies[groups.of[clique[0]]];
    if (tally.bound() < tally.cliques) continue;
    for (const Vertex vertex : clique) is_in_clique[vertex] = true;
    evidence->cliques.push_back(std::move(clique));
  }
  cover_by_successors(next, std::move(is_in_clique), *evidence);
  for (auto* parts : {&evidence->cliques, &evidence->cycles}) {
    for (std::vector<Vertex>& part : *parts) {
      for (Vertex& vertex : part) vertex = kernel.origins[vertex];
    }
  }
  return bound;
}

}  // namespace geodesic
