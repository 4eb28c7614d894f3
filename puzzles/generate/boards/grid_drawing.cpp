#include "puzzles/generate/boards/grid_drawing.h"

#include <algorithm>
#include <cmath>

#include "engine/runtime/rng.h"
#include "puzzles/input/graphs/graph_file.h"

namespace geodesic::boards {
namespace {

// Anneals a drawing by moving one vertex at a time. All is in whole numbers, so that every machine
// draws alike.
class GridAnnealer {
 public:
  static constexpr std::int64_t kFault = 1 << 24;  // more than all else costs

  GridAnnealer(const Graph& graph, GridDrawing at) : graph_(graph), at_(std::move(at)) {
    for_each_edge(graph, [&](Vertex a, Vertex b) { edges_.emplace_back(a, b); });
  }

  // Keeps within `size`. A crossing, or an edge too near a vertex, costs `penalty` at first.
  void run(GridPoint size, std::int64_t penalty, std::int64_t steps, Rng& rng) {
    centre_ = {size.x / 2, size.y / 2};
    for (std::int64_t step = 0; step < steps; ++step) {
      crossing_ = grazing_ = penalty == kFault ? penalty : penalty + 4 * penalty * step / steps;
      if (penalty == kFault) {
        grazing_ = 200 + 4000 * step / steps;
        pull_ = 2 * step < steps ? 20 : 2;
      }
      const Vertex vertex = rng.below(at_.size());
      const GridPoint from = at_[vertex];
      const auto beside = graph_.neighbours(vertex);
      const GridPoint near =
          beside.empty() || rng.one_in(2) ? from : at_[beside[rng.below(beside.size())]];
      const int reach = rng.one_in(4) ? 3 : 1;
      const auto shift = [&] { return static_cast<int>(rng.below(2 * reach + 1)) - reach; };
      const GridPoint to{near.x + shift(), near.y + shift()};
      if (to == from || std::min(to.x, to.y) < 0 || to.x >= size.x || to.y >= size.y) continue;

      // If another vertex is there, they change places.
      const Vertex other = std::ranges::find(at_, to) - at_.begin();
      const bool swaps = other < at_.size();
      if (swaps && penalty == kFault) continue;
      const auto cost = [&] { return cost_at(vertex) + (swaps ? cost_at(other) : 0); };
      const std::int64_t heat = 2 + kFirstHeat * (steps - step) / steps;
      const std::int64_t allowed = cost() + heat * rng.exponential() / Rng::kUnit;
      at_[vertex] = to;
      if (swaps) at_[other] = from;
      if (cost() <= allowed) continue;
      at_[vertex] = from;
      if (swaps) at_[other] = to;
    }
  }

  // At least kFault, if anything crosses or grazes.
  std::int64_t total_cost() {
    crossing_ = grazing_ = kFault;
    std::int64_t cost = 0;
    for (Vertex vertex = 0; vertex < at_.size(); ++vertex) cost += cost_at(vertex);
    return cost;
  }

  const GridDrawing& drawing() const { return at_; }

 private:
  static constexpr std::int64_t kFirstHeat = 40;

  std::int64_t side_of(Edge line, Vertex vertex) const {
    const GridPoint a = at_[line.first], b = at_[line.second], c = at_[vertex];
    return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
  }

  // Within 0.4 of the grid's spacing, the picture would bend the edge.
  std::int64_t cost_of_passing(Edge edge, Vertex vertex) const {
    const GridPoint a = at_[edge.first], b = at_[edge.second], c = at_[vertex];
    const std::int64_t along = (b.x - a.x) * (c.x - a.x) + (b.y - a.y) * (c.y - a.y);
    const std::int64_t square = (b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y);
    if (along <= 0 || along >= square) return 0;
    const std::int64_t side = side_of(edge, vertex);
    return side == 0 ? crossing_ : 25 * side * side < 4 * square ? grazing_ : 0;
  }

  std::int64_t cost_at(Vertex vertex) const {
    // Or parts that no edge joins would drift apart.
    std::int64_t cost =
        pull_ * (std::abs(at_[vertex].x - centre_.x) + std::abs(at_[vertex].y - centre_.y));
    for (const Edge& edge : edges_) cost += cost_of_passing(edge, vertex);
    for (const Vertex end : graph_.neighbours(vertex)) {
      const Edge own(vertex, end);
      const int x = std::abs(at_[end].x - at_[vertex].x), y = std::abs(at_[end].y - at_[vertex].y);
      cost += 4 * (x * x + y * y) + (x == 0 || y == 0 ? 0 : x == y ? 2 : 12);
      for (Vertex other = 0; other < at_.size(); ++other) cost += cost_of_passing(own, other);
      for (const Edge& edge : edges_) {
        if (side_of(own, edge.first) * side_of(own, edge.second) < 0 &&
            side_of(edge, vertex) * side_of(edge, end) < 0)
          cost += crossing_;
      }
    }
    return cost;
  }

  const Graph& graph_;
  std::vector<Edge> edges_;
  GridDrawing at_;
  std::int64_t crossing_ = 0, grazing_ = 0, pull_ = 0;
  GridPoint centre_;
};

// From the origin, and wider than tall.
GridDrawing framed(GridDrawing at) {
  const auto [left, right] = std::ranges::minmax(at, {}, &GridPoint::x);
  const auto [top, bottom] = std::ranges::minmax(at, {}, &GridPoint::y);
  for (GridPoint& point : at) {
    point = {point.x - left.x, point.y - top.y};
    if (bottom.y - top.y > right.x - left.x) std::swap(point.x, point.y);
  }
  return at;
}

}  // namespace

GridDrawing draw_on_grid(const Graph& graph) {
  constexpr int kFewestTries = 3, kMostTries = 16;
  constexpr std::int64_t kMostWork = 12'000'000;  // under a second
  const int vertices = graph.vertices();
  Rng rng(0);
  GridDrawing best;
  std::int64_t work = 0;
  std::int64_t least = GridAnnealer::kFault;
  for (int trial = 0; trial < (best.empty() ? kMostTries : kFewestTries); ++trial) {
    const int rows = static_cast<int>(std::sqrt(vertices)) + 1 + trial / 3;
    const GridPoint size{rows + 1, rows};
    const std::int64_t steps = std::int64_t{30} * vertices * vertices * (2 + trial);
    work += steps * vertices;
    if (work > kMostWork) break;
    GridDrawing at;
    for (int vertex = 0; vertex < vertices; ++vertex)
      at.push_back({vertex % size.x, vertex / size.x});
    GridAnnealer annealer(graph, at);
    annealer.run(size, 40, steps, rng);
    if (const std::int64_t cost = annealer.total_cost(); cost < least)
      std::tie(best, least) = std::pair(annealer.drawing(), cost);
  }
  if (!best.empty()) return framed(best);

  GridDrawing sprawling = draw_without_crossings(graph);
  for (GridPoint& point : sprawling) point = {2 * point.x + vertices, 2 * point.y + vertices};
  GridAnnealer annealer(graph, sprawling);
  annealer.run({6 * vertices, 4 * vertices}, GridAnnealer::kFault, 2 * kMostWork / vertices, rng);
  return framed(annealer.drawing());
}

}  // namespace geodesic::boards
