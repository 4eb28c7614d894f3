#include "puzzles/graph/separator.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "engine/runtime/rng.h"

namespace geodesic {

std::vector<Zone> find_separator(const Graph& graph) {
  const auto cost_of = [](const std::array<int, 3>& sizes) {
    return 1.3 * sizes[2] + std::max(sizes[0], sizes[1]);
  };
  std::vector<Zone> zones(graph.vertices(), Zone::separator);
  std::vector<Zone> best = zones;
  std::array<int, 3> sizes{0, 0, static_cast<int>(zones.size())};
  double least = cost_of(sizes);
  const auto put = [&](Vertex vertex, Zone zone) {
    --sizes[static_cast<int>(std::exchange(zones[vertex], zone))];
    ++sizes[static_cast<int>(zone)];
  };
  Rng rng(1);
  const std::size_t steps = 600 * zones.size();
  for (std::size_t step = 0; step < 4 * steps; ++step) {
    // A vertex that joins a side pulls its neighbours on the other side into the separator.
    const Vertex vertex = rng.below(zones.size());
    if (zones[vertex] != Zone::separator) continue;
    const std::uint32_t side = rng.below(2);
    const auto is_opposite = [&](Vertex next) {
      return zones[next] == static_cast<Zone>(1 - side);
    };
    const int pulled =
        static_cast<int>(std::ranges::count_if(graph.neighbours(vertex), is_opposite));
    std::array<int, 3> after = sizes;
    ++after[side];
    after[1 - side] -= pulled;
    after[2] += pulled - 1;
    const double temperature = 0.8 * (steps - step % steps) / steps;
    if (cost_of(after) > cost_of(sizes) + temperature * rng.exponential() / Rng::kUnit) continue;
    put(vertex, static_cast<Zone>(side));
    for (const Vertex next : graph.neighbours(vertex)) {
      if (is_opposite(next)) put(next, Zone::separator);
    }
    if (cost_of(sizes) < least) std::tie(least, best) = std::pair(cost_of(sizes), zones);
  }
  return best;
}

}  // namespace geodesic
