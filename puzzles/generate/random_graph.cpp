#include "puzzles/generate/random_instance.h"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/model/errors.h"

namespace geodesic {
namespace {

using Kind = RandomShape::Kind;

constexpr std::size_t kWiringBytesPerVertex = 200;
constexpr std::size_t kWiringBytesPerEdge = 50;

Vertex columns_for(Vertex vertices) { return static_cast<Vertex>(std::ceil(std::sqrt(vertices))); }

std::vector<Edge> grid_edges(const Spec& spec) {
  const Vertex columns = columns_for(spec.vertices);
  std::vector<Edge> edges;
  for (Vertex vertex = 0; vertex < spec.vertices; ++vertex) {
    if (vertex % columns != 0) edges.emplace_back(vertex - 1, vertex);
    if (vertex >= columns) edges.emplace_back(vertex - columns, vertex);
  }
  return edges;
}

// Adds edges at random between vertices that have room for one.
class Wiring {
 public:
  Wiring(Vertex vertices, std::uint32_t max_degree, Rng& rng)
      : max_degree_(max_degree), rng_(rng), degrees_(vertices) {}

  void reserve(std::size_t edges) { joined_.reserve(edges); }

  // With `joins`, each vertex gets an edge to an earlier one, which makes a tree.
  void add_vertices(bool joins, Runtime& runtime) {
    for (Vertex vertex = 0; vertex < degrees_.size(); ++vertex) {
      runtime.poll();
      if (joins && vertex > 0) join(pick(), vertex);
      open_.push_back(vertex);
    }
  }

  // The last few edges of a nearly regular graph may have no place, unless one makes way.
  void add_edges_up_to(std::uint64_t count, Runtime& runtime) {
    constexpr int kMostMisses = 1000;
    const std::size_t tree_edges = edges_.size();
    for (std::size_t misses = 0; edges_.size() < count;) {
      runtime.poll();
      const Vertex first = pick();
      misses = join(first, pick()) ? 0 : misses + 1;
      if (misses < kMostMisses + 4 * open_.size() * open_.size() || edges_.size() == tree_edges)
        continue;
      misses = 0;
      std::swap(edges_[tree_edges + rng_.below(edges_.size() - tree_edges)], edges_.back());
      for (const Vertex end : {edges_.back().first, edges_.back().second}) {
        if (degrees_[end]-- == max_degree_) open_.push_back(end);
      }
      joined_.erase(edges_.back());
      edges_.pop_back();
    }
  }

  const std::vector<Edge>& edges() const { return edges_; }

 private:
  Vertex pick() {
    for (;;) {
      Vertex& vertex = open_[rng_.below(open_.size())];
      if (degrees_[vertex] < max_degree_) return vertex;
      vertex = open_.back();
      open_.pop_back();
    }
  }

  bool join(Vertex a, Vertex b) {
    const Edge edge = std::minmax(a, b);
    if (a == b || !joined_.insert(edge).second) return false;
    edges_.push_back(edge);
    ++degrees_[a];
    ++degrees_[b];
    return true;
  }

  std::uint32_t max_degree_;
  Rng& rng_;
  std::vector<std::uint32_t> degrees_;
  std::vector<Vertex> open_;  // all that have room, and some that had
  std::vector<Edge> edges_;
  absl::flat_hash_set<Edge> joined_;
};

void check_shape(const RandomShape& shape, const Spec& spec) {
  if (shape.edges && shape.kind != Kind::graph)
    throw InputError("a grid or a tree sets its own edges");
  if (spec.planar && shape.kind == Kind::graph) {
    throw InputError("a random graph is not planar; ask for a grid or a tree");
  }
  const std::uint32_t grid_degree = spec.vertices < 5 ? 2 : spec.vertices < 8 ? 3 : 4;
  if (shape.kind == Kind::grid && spec.max_degree.value_or(grid_degree) < grid_degree) {
    throw InputError("the vertices of a grid have up to 4 edges");
  }
}

std::uint64_t count_edges(const RandomShape& shape, std::uint64_t vertices, std::uint64_t degree,
                          bool is_connected) {
  const std::uint64_t least = is_connected ? vertices - 1 : 0;
  const std::uint64_t most = vertices * degree / 2;
  const std::uint64_t usual = std::max(least, std::min(2 * vertices, most / 2));
  const std::uint64_t edges = shape.kind == Kind::tree ? least : shape.edges.value_or(usual);
  if (edges < least) {
    throw InputError(
        absl::StrCat("a connected graph on ", vertices, " vertices needs ", least, " edges"));
  }
  if (edges > most) {
    throw InputError(absl::StrCat(vertices, " vertices of degree at most ", degree,
                                  " have room for ", most, " edges, not ", edges));
  }
  return edges;
}

}  // namespace

Graph random_graph(const RandomShape& shape, const Spec& spec, Rng& rng, Runtime& runtime) {
  check_shape(shape, spec);
  const Vertex vertices = spec.vertices;
  const std::uint32_t degree = std::min(spec.max_degree.value_or(vertices), vertices - 1);
  const bool is_connected = shape.kind != Kind::graph || spec.connected;
  const std::uint64_t edges = count_edges(shape, vertices, degree, is_connected);

  const Reservation memory(runtime.memory(),
                           vertices * kWiringBytesPerVertex + edges * kWiringBytesPerEdge);
  const auto poll = [&] { runtime.poll(); };
  if (shape.kind == Kind::grid) return {Names::numbered(1, vertices, poll), grid_edges(spec), poll};
  Wiring wiring(vertices, degree, rng);
  wiring.reserve(edges);
  wiring.add_vertices(is_connected, runtime);
  wiring.add_edges_up_to(edges, runtime);
  return {Names::numbered(1, vertices, poll), wiring.edges(), poll};
}

std::vector<std::array<Vertex, 2>> planar_positions(const RandomShape& shape, const Graph& graph) {
  const Vertex vertices = graph.vertices();
  std::vector<std::array<Vertex, 2>> positions(vertices);
  if (shape.kind == Kind::grid) {
    const Vertex columns = columns_for(vertices);
    for (Vertex vertex = 0; vertex < vertices; ++vertex)
      positions[vertex] = {vertex % columns, vertex / columns};
    return positions;
  }
  // A vertex's children come after it. Each stands over the middle of its own leaves.
  std::vector<Vertex> leaves(vertices), first_leaf(vertices);
  for (Vertex vertex = vertices; vertex-- > 0;) {
    for (const Vertex child : graph.neighbours(vertex)) leaves[vertex] += leaves[child];
    leaves[vertex] = std::max<Vertex>(leaves[vertex], 1);
  }
  for (Vertex vertex = 0; vertex < vertices; ++vertex) {
    Vertex next = first_leaf[vertex];
    positions[vertex][0] = next + (leaves[vertex] - 1) / 2;
    for (const Vertex child : graph.neighbours(vertex)) {
      if (child < vertex) continue;
      first_leaf[child] = std::exchange(next, next + leaves[child]);
      positions[child][1] = positions[vertex][1] + 1;
    }
  }
  return positions;
}

}  // namespace geodesic
