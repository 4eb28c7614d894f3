#include "engine/factored/symbolic/distance_diagram.h"

#include <absl/container/flat_hash_map.h>

#include <ranges>

namespace geodesic {
namespace {

// The least weight of the ways down to something, and how many have it.
struct Ways {
  Integer weight;
  Integer count;

  // Returns whether the new ways are lighter than any before.
  bool add(const Integer& new_weight, const Integer& more) {
    const bool is_lighter = count == 0 || new_weight < weight;
    if (is_lighter) *this = {new_weight, 0};
    if (new_weight == weight) count += more;
    return is_lighter;
  }
};

}  // namespace

std::optional<Valuation> nearest_allowed(const DistanceDiagram& diagram,
                                         const std::vector<Word>& allowed, Runtime& runtime) {
  Reservation memory(runtime.memory());
  std::vector<std::vector<std::uint8_t>> best_values;  // by level and node
  std::vector<Ways> below{{0, 1}};
  for (const DistanceDiagram::Level& level : diagram.levels) {
    runtime.poll();
    memory.resize(memory.bytes() + level.nodes() * (1 + sizeof(Ways)));
    std::vector<Ways> row(level.nodes());
    best_values.emplace_back(row.size());
    for (std::size_t node = 0; node < row.size(); ++node) {
      for (std::uint32_t value = 0; value < level.range; ++value) {
        const auto& edge = level.of(node)[value];
        if (!edge || (allowed[level.variable] >> value & 1) == 0 || below[edge.node].count == 0)
          continue;
        if (row[node].add(edge.weight + below[edge.node].weight, 1))
          best_values.back()[node] = value;
      }
    }
    below = std::move(row);
  }
  if (below.front().count == 0) return std::nullopt;

  Valuation state(diagram.levels.size());
  std::uint32_t node = 0;
  for (std::size_t index = state.size(); index-- > 0;) {
    const DistanceDiagram::Level& level = diagram.levels[index];
    state[level.variable] = best_values[index][node];
    node = level.of(node)[state[level.variable]].node;
  }
  return state;
}

Integer count_least_sums(const DistanceDiagram& one, const DistanceDiagram& other,
                         Runtime& runtime) {
  using Row = absl::flat_hash_map<std::pair<std::uint32_t, std::uint32_t>, Ways>;
  Reservation memory(runtime.memory());
  Row above{{{0, 0}, {0, 1}}};
  for (std::size_t index = one.levels.size(); index-- > 0;) {
    Row row;
    for (const auto& [nodes, ways] : above) {
      runtime.spend(50 * one.levels[index].range);
      memory.resize(3 * (above.size() + row.size()) * sizeof(Row::value_type));
      for (std::uint32_t value = 0; value < one.levels[index].range; ++value) {
        const auto& a = one.levels[index].of(nodes.first)[value];
        const auto& b = other.levels[index].of(nodes.second)[value];
        if (a && b) row[{a.node, b.node}].add(ways.weight + a.weight + b.weight, ways.count);
      }
    }
    above = std::move(row);
  }
  return above.at({0, 0}).count;
}

}  // namespace geodesic
