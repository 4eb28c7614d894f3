#include "engine/analysis/diameter.h"

#include <algorithm>
#include <atomic>
#include <functional>
#include <limits>
#include <mutex>
#include <optional>
#include <ranges>

#include "engine/model/problem.h"

namespace geodesic {
namespace {

using Node = WholeGraph::Node;

constexpr Node kUnreached = std::numeric_limits<Node>::max();
constexpr std::size_t kLargestRound = 64;

// A plain breadth-first search, which costs only as much as it reaches.
class Flood {
 public:
  static std::size_t bytes_for(const WholeGraph& graph) { return 2 * sizeof(Node) * graph.size(); }

  Flood(const WholeGraph& graph, Runtime& runtime)
      : graph_(graph),
        runtime_(runtime),
        memory_(runtime.memory(), bytes_for(graph)),
        depths_(graph.size(), kUnreached) {
    reached_.reserve(graph.size());
  }

  void spread(Node source, Direction direction) {
    for (const Node node : reached_) depths_[node] = kUnreached;
    reached_.assign(1, source);
    depths_[source] = 0;
    cost_ = {};
    for (std::size_t next = 0; next < reached_.size(); ++next) {
      runtime_.poll();
      const std::span<const Node> neighbours = graph_.neighbours(reached_[next], direction);
      cost_ += {1, neighbours.size()};
      for (const Node neighbour : neighbours) {
        if (depths_[neighbour] != kUnreached) continue;
        depths_[neighbour] = depths_[reached_[next]] + 1;
        reached_.push_back(neighbour);
      }
    }
  }

  const std::vector<Node>& reached() const { return reached_; }  // nearest first
  const Cost& cost() const { return cost_; }
  Node depth(Node node) const { return depths_[node]; }

 private:
  const WholeGraph& graph_;
  Runtime& runtime_;
  Reservation memory_;
  std::vector<Node> depths_;
  std::vector<Node> reached_;
  Cost cost_;
};

template <class Better>
void tighten(Node& bound, Node value, Better better) {
  const std::atomic_ref shared(bound);
  for (Node held = shared.load(std::memory_order_relaxed); better(value, held);) {
    if (shared.compare_exchange_weak(held, value, std::memory_order_relaxed)) return;
  }
}

// Bounds on each node's reach: the distance to the farthest node that it leads to. Symmetric nodes
// reach equally far, and share their bounds.
class Reaches {
 public:
  struct Found {
    Node farthest, reach;
    Cost cost;
  };

  Reaches(const WholeGraph& graph, const Symmetry& symmetry, Runtime& runtime)
      : graph_(graph),
        runtime_(runtime),
        memory_(runtime.memory(), graph.size() * (sizeof(Bounds) + 2 * sizeof(Node))),
        bounds_(graph.size()),
        orbits_(graph.size()) {
    const std::size_t lane_bytes = (graph.reversible() ? 1 : 2) * Flood::bytes_for(graph);
    const std::size_t fitting = runtime.memory().available() / std::max<std::size_t>(lane_bytes, 1);
    floods_.resize(2 * std::clamp<std::size_t>(fitting, 1, runtime.threads()));
    runtime.parallel_for(graph.size(), [&](std::size_t node, int) {
      runtime.poll();
      State least = to_state(graph.state(node));
      symmetry.canonicalize(least);
      orbits_[node] = symmetry.order() == 1 ? node : graph.node_of(least);
    });
  }

  // Nodes whose reach is unknown: in turn those that may reach farthest, while that is beyond
  // `record`, and central ones, which bound the others best. None if no node can beat the record.
  std::vector<Node> sources(std::span<const Node> component, Node record, std::size_t count) const {
    using Ranked = std::pair<Node, Node>;
    std::array<std::vector<Ranked>, 2> best;  // the central ones, and the far
    const auto keep_best = [&](std::vector<Ranked>& ranked) {
      const std::size_t half = std::min(ranked.size(), count / 2);
      std::ranges::partial_sort(ranked, ranked.begin() + half);
      ranked.resize(half);
    };
    std::mutex mutex;
    runtime_.parallel_pieces(component.size(), [&](std::size_t begin, std::size_t end) {
      std::array<std::vector<Ranked>, 2> own;
      for (const Node node : component.subspan(begin, end - begin)) {
        const auto [least, most] = of(node);
        if (std::min(least, record) < most) own[0].emplace_back(least, node);
        if (record < most) own[1].emplace_back(kUnreached - most, node);
      }
      std::ranges::for_each(own, keep_best);
      const std::lock_guard lock(mutex);
      for (const int kind : {0, 1})
        best[kind].insert(best[kind].end(), own[kind].begin(), own[kind].end());
      std::ranges::for_each(best, keep_best);
    });
    std::vector<Node> chosen;
    if (best[1].empty()) return chosen;
    for (const Ranked& ranked : std::views::join(best)) {
      const auto is_alike = [&](Node other) { return orbits_[other] == orbits_[ranked.second]; };
      if (std::ranges::none_of(chosen, is_alike)) chosen.push_back(ranked.second);
    }
    return chosen;
  }

  std::uint64_t most_reach(std::span<const Node> component) const {
    Node most = 0;
    runtime_.parallel_pieces(component.size(), [&](std::size_t begin, std::size_t end) {
      Node own = 0;
      for (const Node node : component.subspan(begin, end - begin))
        own = std::max(own, of(node).most);
      tighten(most, own, std::greater());
    });
    return std::min<std::uint64_t>(most, component.size() - 1);
  }

  // The memory may hold floods for fewer lanes than there are threads.
  std::vector<Found> search_from(const std::vector<Node>& sources) {
    std::vector<Found> found(sources.size());
    std::atomic<std::size_t> next = 0;
    runtime_.parallel_for(std::min(sources.size(), floods_.size() / 2), [&](std::size_t lane, int) {
      for (std::size_t at = next++; at < sources.size(); at = next++) {
        found[at] = search_from(sources[at], lane);
      }
    });
    return found;
  }

 private:
  struct Bounds {
    Node least = 0;
    Node most = kUnreached;
  };

  Found search_from(Node source, std::size_t lane) {
    Flood& away = flood(2 * lane);
    away.spread(source, Direction::forward);
    Flood& back = graph_.reversible() ? away : flood(2 * lane + 1);
    Cost cost = away.cost();
    if (!graph_.reversible()) {
      back.spread(source, Direction::backward);
      cost += back.cost();
    }

    const Node reach = away.depth(away.reached().back());
    for (const Node node : away.reached()) {
      runtime_.poll();
      if (back.depth(node) == kUnreached) continue;  // it need not lead to the same nodes
      Bounds& bounds = bounds_[orbits_[node]];
      tighten(bounds.least, std::max(back.depth(node), reach - away.depth(node)), std::greater());
      const std::uint64_t through_source = std::uint64_t{back.depth(node)} + reach;
      tighten(bounds.most, std::min<std::uint64_t>(through_source, kUnreached), std::less());
    }
    return {away.reached().back(), reach, cost};
  }

  const Bounds& of(Node node) const { return bounds_[orbits_[node]]; }

  Flood& flood(std::size_t index) {
    if (!floods_[index]) floods_[index] = std::make_unique<Flood>(graph_, runtime_);
    return *floods_[index];
  }

  const WholeGraph& graph_;
  Runtime& runtime_;
  Reservation memory_;
  std::vector<Bounds> bounds_;
  std::vector<Node> orbits_;
  std::vector<std::unique_ptr<Flood>> floods_;
};

}  // namespace

Symmetry symmetry_of_whole(const Problem& problem, Runtime& runtime) {
  return Symmetry(problem.domain->layout(), checked_symmetries(problem, {}, runtime));
}

bool find_diameter(const WholeGraph& graph, const Components& components, const Symmetry& symmetry,
                   Runtime& runtime, absl::FunctionRef<bool(const DiameterSoFar&)> go_on) {
  Reaches reaches(graph, symmetry, runtime);
  DiameterSoFar so_far;
  FarPair& best = so_far.farthest = {to_state(graph.state(0)), to_state(graph.state(0))};
  for (std::size_t index = 0; index < components.size(); ++index) {
    for (std::size_t round = 2; components[index].size() > best.distance + 1;
         round = std::min(round + 2, kLargestRound)) {
      const std::vector<Node> sources = reaches.sources(components[index], best.distance, round);
      if (sources.empty()) break;
      const std::vector<Reaches::Found> found = reaches.search_from(sources);
      for (std::size_t at = 0; at < sources.size(); ++at) {
        so_far.cost += found[at].cost;
        if (found[at].reach <= best.distance) continue;
        best = {to_state(graph.state(sources[at])), to_state(graph.state(found[at].farthest)),
                found[at].reach};
      }
      so_far.searches += sources.size();
      const std::uint64_t in_the_rest =
          index + 1 < components.size() ? components[index + 1].size() - 1 : 0;
      so_far.at_most =
          std::max({best.distance, reaches.most_reach(components[index]), in_the_rest});
      if (!go_on(so_far)) return false;
    }
  }
  return true;
}

}  // namespace geodesic
