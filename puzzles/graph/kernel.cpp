#include "puzzles/graph/independence.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

namespace geodesic {
namespace {

class Shrinker {
 public:
  Shrinker(const Graph& graph, const std::vector<bool>& removed, Runtime& runtime,
           BoundEvidence* evidence)
      : runtime_(runtime),
        evidence_(evidence),
        most_steps_(kStepsPerElement * (graph.vertices() + graph.edges())),
        nodes_(graph.vertices()) {
    for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) {
      Node& node = nodes_[vertex];
      node.origin = vertex;
      node.is_gone = removed[vertex];
      if (node.is_gone) continue;
      node.row.assign(graph.neighbours(vertex).begin(), graph.neighbours(vertex).end());
      count_steps(node.row.size() + kStepsPerVisit);
      std::erase_if(node.row, [&](Vertex neighbour) { return removed[neighbour]; });
      node.degree = node.row.size();
      revisit(vertex);
    }
  }

  Kernel run() {
    while (steps_ < most_steps_ && !(sparse_.empty() && others_.empty())) {
      std::vector<Vertex>& waiting = sparse_.empty() ? others_ : sparse_;
      const Vertex vertex = waiting.back();
      waiting.pop_back();
      nodes_[vertex].is_waiting = false;
      if (!nodes_[vertex].is_gone) simplify(vertex);
    }
    Names names;
    std::vector<Vertex> renumbered(nodes_.size());
    std::vector<Edge> edges;
    std::vector<Vertex> origins;
    for (Vertex vertex = 0; vertex < nodes_.size(); ++vertex) {
      if (nodes_[vertex].is_gone) continue;
      renumbered[vertex] = names.add(std::to_string(vertex));
      origins.push_back(nodes_[vertex].origin);
      count_steps(2 * (nodes_[vertex].degree + kStepsPerVisit));
      for (const Vertex neighbour : neighbours(vertex)) {
        if (neighbour < vertex) edges.emplace_back(renumbered[neighbour], renumbered[vertex]);
      }
    }
    return {Graph(std::move(names), edges), taken_, std::move(origins)};
  }

 private:
  static constexpr std::uint64_t kStepsPerElement = 512;
  static constexpr std::uint64_t kStepsPerVisit = 4;
  static constexpr std::uint64_t kEffortPerStep = 10;

  struct Node {
    std::vector<Vertex> row;  // in increasing order, and may list vertices that are gone
    std::uint32_t degree = 0;
    Vertex origin = 0;
    bool is_gone = false;
    bool is_waiting = false;
  };

  void simplify(Vertex vertex) {
    const std::vector<Vertex> near = neighbours(vertex);
    if (near.size() == 2 && !joined(near[0], near[1])) return fold(vertex, near[0], near[1]);

    // A set that holds a neighbour which is joined to all the others could hold `vertex` instead.
    // So a vertex whose neighbours form a clique loses them all, and is then taken.
    for (const Vertex rival : near) {
      const auto is_shared = [&](Vertex other) {
        return other == rival || nodes_[other].is_gone || joined(rival, other);
      };
      if (nodes_[rival].degree >= nodes_[vertex].degree && std::ranges::all_of(near, is_shared)) {
        note({vertex, rival});
        remove(rival);
      }
    }
    if (nodes_[vertex].degree != 0) return;
    note({vertex});
    remove(vertex);
    ++taken_;
  }

  // Some largest set holds either `middle` or both of its neighbours. One new vertex stands for
  // both.
  void fold(Vertex middle, Vertex a, Vertex b) {
    note({middle, a, b});
    remove(middle);
    Node merged;
    merged.origin = nodes_[middle].origin;
    std::ranges::set_union(neighbours(a), neighbours(b), std::back_inserter(merged.row));
    merged.degree = merged.row.size();
    for (const Vertex neighbour : merged.row) {
      nodes_[neighbour].row.push_back(nodes_.size());
      ++nodes_[neighbour].degree;
    }
    nodes_.push_back(std::move(merged));
    remove(a);
    remove(b);
    revisit(nodes_.size() - 1);
    ++taken_;
  }

  void note(std::initializer_list<Vertex> vertices) {
    if (evidence_ == nullptr) return;
    std::vector<Vertex>& shrink = evidence_->shrinks.emplace_back();
    for (const Vertex vertex : vertices) shrink.push_back(nodes_[vertex].origin);
  }

  void remove(Vertex vertex) {
    for (const Vertex neighbour : neighbours(vertex)) {
      --nodes_[neighbour].degree;
      revisit(neighbour);
    }
    nodes_[vertex].is_gone = true;
    nodes_[vertex].row = std::vector<Vertex>();
  }

  void revisit(Vertex vertex) {
    Node& node = nodes_[vertex];
    if (node.degree <= 2) {
      sparse_.push_back(vertex);
    } else if (!std::exchange(node.is_waiting, true)) {
      others_.push_back(vertex);
    }
  }

  const std::vector<Vertex>& neighbours(Vertex vertex) {
    std::vector<Vertex>& row = nodes_[vertex].row;
    count_steps(row.size() + kStepsPerVisit);
    std::erase_if(row, [&](Vertex neighbour) { return nodes_[neighbour].is_gone; });
    return row;
  }

  bool joined(Vertex a, Vertex b) {
    count_steps(kStepsPerVisit);
    return std::ranges::binary_search(nodes_[a].row, b);
  }

  void count_steps(std::uint64_t steps) {
    steps_ += steps;
    runtime_.spend(kEffortPerStep * steps);
  }

  Runtime& runtime_;
  BoundEvidence* evidence_;
  std::uint64_t steps_ = 0;
  std::uint64_t most_steps_;
  std::vector<Node> nodes_;
  std::vector<Vertex> sparse_;  // of degree two or less, which are cheap and go first
  std::vector<Vertex> others_;
  std::size_t taken_ = 0;
};

}  // namespace

Kernel independence_kernel(const Graph& graph, const std::vector<bool>& removed, Runtime& runtime,
                           BoundEvidence* evidence) {
  return Shrinker(graph, removed, runtime, evidence).run();
}

}  // namespace geodesic
