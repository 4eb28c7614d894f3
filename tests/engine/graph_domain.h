#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <random>
#include <vector>

#include "engine/model/domain.h"
#include "engine/model/layout.h"
#include "engine/model/outcome.h"
#include "engine/model/problem.h"

// An explicit directed graph as a domain, and its distances by the plainest means.

namespace geodesic {

using Arcs = std::vector<std::vector<std::uint32_t>>;

inline Arcs reversed(const Arcs& arcs) {
  Arcs back(arcs.size());
  for (std::uint32_t from = 0; from < arcs.size(); ++from) {
    for (const std::uint32_t to : arcs[from]) back[to].push_back(from);
  }
  return back;
}

inline Arcs random_arcs(std::mt19937& random, std::size_t vertices, std::size_t count,
                        bool reversible) {
  Arcs arcs(vertices);
  for (std::size_t arc = 0; arc < count; ++arc) {
    const std::uint32_t from = random() % vertices;
    const std::uint32_t to = random() % vertices;
    if (from == to) continue;
    arcs[from].push_back(to);
    if (reversible) arcs[to].push_back(from);
  }
  return arcs;
}

// -1 where a vertex cannot be reached.
inline std::vector<int> plain_distances(const Arcs& arcs, std::uint32_t origin) {
  std::vector<int> distance(arcs.size(), -1);
  distance[origin] = 0;
  for (std::deque<std::uint32_t> queue{origin}; !queue.empty(); queue.pop_front()) {
    for (const std::uint32_t next : arcs[queue.front()]) {
      if (distance[next] >= 0) continue;
      distance[next] = distance[queue.front()] + 1;
      queue.push_back(next);
    }
  }
  return distance;
}

// A state is its vertex, in the last of its words, so wide states differ only at their far end.
class GraphDomain final : public Domain {
 public:
  GraphDomain(Arcs arcs, bool reversible, std::size_t words)
      : layout_(2 * words - 1, ~0U),
        forward_(std::move(arcs)),
        backward_(reversed(forward_)),
        reversible_(reversible) {}

  State state_of(std::uint32_t vertex) const {
    State state(words());
    state.back() = vertex;
    return state;
  }

  const Layout& layout() const override { return layout_; }
  bool reversible() const override { return reversible_; }
  double state_bound() const override { return static_cast<double>(forward_.size()); }

  void expand(StateBatch states, Direction direction, Children& children) const override {
    const Arcs& arcs = direction == Direction::forward ? forward_ : backward_;
    for_each_state(states, words(), [&](StateView state) {
      for (const std::uint32_t next : arcs[state.back()]) children.add(state).back() = next;
    });
  }

 private:
  Layout layout_;
  Arcs forward_;
  Arcs backward_;
  bool reversible_;
};

inline Problem graph_problem(const Arcs& arcs, bool reversible, std::size_t words,
                             std::uint32_t start, std::uint32_t goal) {
  const auto domain = std::make_shared<GraphDomain>(arcs, reversible, words);
  return {domain, domain->state_of(start), domain->state_of(goal)};
}

inline std::vector<std::uint32_t> vertices_on(const Path& path) {
  std::vector<std::uint32_t> vertices;
  path([&](StateView state) { vertices.push_back(state.back()); });
  return vertices;
}

}  // namespace geodesic
