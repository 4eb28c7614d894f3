#include <algorithm>
#include <functional>
#include <numeric>
#include <set>
#include <utility>

#include "puzzles/generate/random_instance.h"
#include "puzzles/generate/spec/spec.h"

namespace geodesic {
namespace {

void shuffle(std::vector<Vertex>& vertices, Rng& rng) {
  for (std::size_t size = vertices.size(); size > 1; --size) {
    std::swap(vertices[size - 1], vertices[rng.below(size)]);
  }
}

std::vector<Vertex> shuffled_vertices(const Graph& graph, Rng& rng) {
  std::vector<Vertex> vertices(graph.vertices());
  std::iota(vertices.begin(), vertices.end(), 0);
  shuffle(vertices, rng);
  return vertices;
}

std::vector<Vertex> random_independent_set(const Graph& graph, Rng& rng, const Runtime& runtime) {
  std::vector<Vertex> set;
  std::vector<bool> covered(graph.vertices());
  for (const Vertex vertex : shuffled_vertices(graph, rng)) {
    runtime.poll();
    if (covered[vertex]) continue;
    set.push_back(vertex);
    for (const Vertex neighbour : graph.neighbours(vertex)) covered[neighbour] = true;
  }
  return set;
}

// Always takes a vertex of least degree among those left, which is the best on a tree.
std::vector<Vertex> large_independent_set(const Graph& graph, const Runtime& runtime) {
  std::vector<std::uint32_t> degrees(graph.vertices());
  std::set<std::pair<std::uint32_t, Vertex>> left;
  for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) {
    runtime.poll();
    left.emplace(degrees[vertex] = graph.neighbours(vertex).size(), vertex);
  }
  std::vector<Vertex> set;
  while (!left.empty()) {
    runtime.poll();
    set.push_back(left.extract(left.begin()).value().second);
    for (const Vertex covered : graph.neighbours(set.back())) {
      runtime.poll();
      if (left.erase({degrees[covered], covered}) == 0) continue;
      for (const Vertex next : graph.neighbours(covered)) {
        if (left.erase({degrees[next], next}) != 0) left.emplace(--degrees[next], next);
      }
    }
  }
  return set;
}

// Makes legal moves in a puzzle's goal.
class Mover {
 public:
  Mover(Tokens& tokens, Rng& rng)
      : graph_(*tokens.graph),
        jumps_(tokens.rule == Tokens::Movement::jump),
        rng_(rng),
        position_(tokens.goal),
        places_(occupied_vertices(position_)),
        covers_(graph_.vertices()) {
    for (const Vertex place : places_) cover(place, 1);
  }

  // Each token in turn tries to make one move that `suits`, until `most` are made or none can be.
  std::uint64_t move(std::uint64_t most, Runtime& runtime,
                     absl::FunctionRef<bool(Vertex from, Vertex to)> suits) {
    std::uint64_t made = 0;
    for (bool has_moved = true; has_moved && made < most;) {
      const std::uint64_t before = made;
      shuffle(places_, rng_);
      for (Vertex& place : places_) {
        runtime.poll();
        if (made < most && move_token(place, suits)) ++made;
      }
      has_moved = made > before;
    }
    return made;
  }

  // A Metropolis-Hastings walk, under which all the positions that it can reach are equally likely.
  // For that, a try that fails must count too.
  std::uint64_t wander(std::uint64_t tries, Runtime& runtime) {
    const std::uint64_t tries_for_one = 100 * (graph_.vertices() + graph_.edges());
    std::uint64_t made = 0;
    for (std::uint64_t tried = 0; !places_.empty() && tried < (made == 0 ? tries_for_one : tries);
         ++tried) {
      runtime.poll();
      Vertex& place = places_[rng_.below(places_.size())];
      const auto near = graph_.neighbours(place);
      const bool slides = !jumps_ || rng_.one_in(2);
      if (slides && near.empty()) continue;
      const Vertex to = slides ? near[rng_.below(near.size())] : rng_.below(graph_.vertices());
      if (covers_[to] != (slides ? 1 : 0)) continue;
      if (slides && rng_.below(graph_.neighbours(to).size()) >= near.size()) continue;
      cover(place, -1);
      cover(to, 1);
      std::swap(position_[std::exchange(place, to)], position_[to]);
      ++made;
    }
    return made;
  }

 private:
  void cover(Vertex place, int change) {
    covers_[place] += change;
    for (const Vertex neighbour : graph_.neighbours(place)) covers_[neighbour] += change;
  }

  bool move_token(Vertex& place, absl::FunctionRef<bool(Vertex, Vertex)> suits) {
    constexpr int kJumpsTried = 32;
    const Vertex from = place;
    const auto try_target = [&](Vertex to) {
      if (place == from && covers_[to] == 0 && suits(from, to)) place = to;
    };
    cover(from, -1);
    for (int jump = 0; jumps_ && jump < kJumpsTried && place == from; ++jump) {
      try_target(rng_.below(graph_.vertices()));
    }
    const auto near = graph_.neighbours(from);
    const std::size_t first = near.empty() ? 0 : rng_.below(near.size());
    for (std::size_t at = 0; at < near.size(); ++at) try_target(near[(first + at) % near.size()]);
    cover(place, 1);
    std::swap(position_[from], position_[place]);
    return place != from;
  }

  const Graph& graph_;
  bool jumps_;
  Rng& rng_;
  std::vector<Colour>& position_;
  std::vector<Vertex> places_;
  std::vector<int> covers_;  // tokens on or beside each vertex
};

// The moves that a lone token needs to get to each vertex from the nearest of the start's.
std::vector<std::uint32_t> distances_from_start(const Tokens& tokens, const Runtime& runtime) {
  const std::uint32_t far = tokens.rule == Tokens::Movement::jump ? 1 : tokens.graph->vertices();
  std::vector<std::uint32_t> distances(tokens.graph->vertices(), far);
  std::vector<Vertex> queue = occupied_vertices(tokens.start);
  for (const Vertex vertex : queue) distances[vertex] = 0;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    runtime.poll();
    for (const Vertex neighbour : tokens.graph->neighbours(queue[next])) {
      if (distances[neighbour] <= distances[queue[next]] + 1) continue;
      distances[neighbour] = distances[queue[next]] + 1;
      queue.push_back(neighbour);
    }
  }
  return distances;
}

}  // namespace

std::optional<Tokens> scatter_tokens(std::shared_ptr<const Graph> graph, const Spec& spec, Rng& rng,
                                     const Runtime& runtime) {
  std::vector<Vertex> set = random_independent_set(*graph, rng, runtime);
  const std::size_t roomy = std::min<std::size_t>(graph->vertices() / 8, set.size() / 2);
  const std::size_t count = spec.tokens.value_or(std::max<std::size_t>(roomy, spec.colours));
  if (set.size() < count) {
    set = large_independent_set(*graph, runtime);
    shuffle(set, rng);
  }
  if (set.size() < count) return std::nullopt;

  Tokens tokens;
  tokens.rule = spec.rule;
  tokens.colours = colour_names(spec.colours);
  tokens.start.assign(graph->vertices(), Tokens::kEmpty);
  for (std::size_t token = 0; token < count; ++token)
    tokens.start[set[token]] = 1 + token % spec.colours;
  tokens.goal = tokens.start;
  tokens.graph = std::move(graph);
  return tokens;
}

std::uint64_t walk_outwards(Tokens& tokens, std::uint64_t most, Rng& rng, Runtime& runtime) {
  const std::vector<std::uint32_t> distances = distances_from_start(tokens, runtime);
  return Mover(tokens, rng).move(most, runtime, [&](Vertex from, Vertex to) {
    return distances[to] > distances[from];
  });
}

std::uint64_t scramble(Tokens& tokens, std::uint64_t count, Rng& rng, Runtime& runtime) {
  return Mover(tokens, rng).wander(count, runtime);
}

}  // namespace geodesic
