#include "engine/factored/symbolic/distance_diagram.h"

#include <ranges>

#include "engine/factored/symbolic/saturation.h"

namespace geodesic {
namespace {

template <class Weight>
void fill(DistanceDiagram& diagram, const LevelRules& rules, const Valuation& origin,
          Runtime& runtime, Cost& cost, Reservation& memory) {
  std::vector<std::uint32_t> ranges;
  Valuation origin_by_level;
  for (const DistanceDiagram::Level& level : diagram.levels) {
    ranges.push_back(level.range);
    origin_by_level.push_back(origin[level.variable]);
  }
  Forest<Weight> forest(ranges, runtime);
  std::vector<NodeId> nodes{
      Saturation(forest, rules, runtime, cost).distances_from(origin_by_level)};

  for (int level = forest.levels() - 1; level >= 0; --level) {
    runtime.poll();
    std::vector<DistanceDiagram::Edge>& edges = diagram.levels[level].edges;
    memory.resize(memory.bytes() + nodes.size() * ranges[level] * sizeof(edges[0]));
    edges.reserve(nodes.size() * ranges[level]);
    std::vector<NodeId> below;
    absl::flat_hash_map<NodeId, std::uint32_t> numbers{{kNoNode, DistanceDiagram::kNone}};
    for (const NodeId node : nodes) {
      for (const auto& edge : forest.edges(level, node)) {
        const auto [entry, is_new] = numbers.try_emplace(edge.node, below.size());
        if (is_new) below.push_back(edge.node);
        edges.push_back({edge.weight, entry->second});
      }
    }
    nodes = std::move(below);
  }
}

}  // namespace

std::optional<Integer> DistanceDiagram::distance_of(const Valuation& state) const {
  Integer distance;
  std::uint32_t node = 0;
  for (const Level& level : std::views::reverse(levels)) {
    const Edge& edge = level.of(node)[state[level.variable]];
    if (!edge) return std::nullopt;
    distance += edge.weight;
    node = edge.node;
  }
  return distance;
}

DistanceDiagram find_distances(const Factoring& factoring, const VariableOrder& order,
                               const Valuation& origin, Direction direction, Runtime& runtime,
                               Cost& cost, Reservation& memory) {
  DistanceDiagram diagram;
  for (const std::uint32_t variable : order) {
    diagram.levels.push_back({variable, factoring.ranges[variable], {}});
  }
  const LevelRules rules(factoring.rules, order, direction == Direction::backward, runtime);
  try {
    fill<std::int64_t>(diagram, rules, origin, runtime, cost, memory);
  } catch (const WeightOverflow&) {
    fill<Integer>(diagram, rules, origin, runtime, cost, memory);
  }
  return diagram;
}

}  // namespace geodesic
