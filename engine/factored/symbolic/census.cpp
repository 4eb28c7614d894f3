#include "engine/factored/symbolic/distance_diagram.h"

#include <algorithm>
#include <numeric>

namespace geodesic {
namespace {

constexpr std::size_t kMostLayers = 1'000'000;

// Of the states below a node.
struct Summary {
  Integer states, radius;
};
using Summaries = std::vector<std::vector<Summary>>;  // by level plus one, then by node

Summaries summarise(const DistanceDiagram& diagram, Runtime& runtime, Reservation& memory) {
  Summaries summaries{{{1, 0}}};
  for (const DistanceDiagram::Level& level : diagram.levels) {
    runtime.poll();
    memory.resize(memory.bytes() + level.nodes() * sizeof(Summary));
    std::vector<Summary> row(level.nodes());
    for (std::size_t node = 0; node < row.size(); ++node) {
      for (const auto& edge : level.of(node)) {
        if (!edge) continue;
        const Summary& below = summaries.back()[edge.node];
        row[node].states += below.states;
        row[node].radius = std::max(row[node].radius, below.radius + edge.weight);
      }
    }
    summaries.push_back(std::move(row));
  }
  return summaries;
}

// A node's layers are those of the nodes below it, each shifted by its edge's weight.
template <class Count>
std::vector<Count> count_layers(const DistanceDiagram& diagram, const Summaries& summaries,
                                std::size_t deepest, Runtime& runtime) {
  std::vector<std::vector<Count>> below{{1}};
  Reservation below_memory(runtime.memory());
  for (std::size_t index = 0; index < diagram.levels.size(); ++index) {
    const DistanceDiagram::Level& level = diagram.levels[index];
    std::vector<std::vector<Count>> row(level.nodes());
    Reservation memory(runtime.memory());
    for (std::size_t node = 0; node < row.size(); ++node) {
      const Integer radius = std::min<Integer>(summaries[index + 1][node].radius, deepest);
      const std::size_t size = static_cast<std::size_t>(radius) + 1;
      memory.resize(memory.bytes() + size * sizeof(Count));
      row[node].resize(size);
      for (const auto& edge : level.of(node)) {
        if (!edge || edge.weight > radius) continue;
        const auto shift = static_cast<std::size_t>(edge.weight);
        const std::size_t count = std::min(below[edge.node].size(), size - shift);
        for (std::size_t depth = 0; depth < count; ++depth) {
          row[node][shift + depth] += below[edge.node][depth];
        }
        runtime.spend(count * sizeof(Count) / 8);
      }
    }
    below = std::move(row);
    below_memory = std::move(memory);
  }
  return std::move(below.front());
}

void record_layers(const DistanceDiagram& diagram, const Summaries& summaries, std::size_t deepest,
                   Runtime& runtime, Outcome& outcome) {
  if (summaries.back()[0].states <= UINT64_MAX) {
    outcome.layers = count_layers<std::uint64_t>(diagram, summaries, deepest, runtime);
    outcome.states = std::accumulate(outcome.layers.begin(), outcome.layers.end(), Integer());
  } else {
    std::vector<Integer> layers = count_layers<Integer>(diagram, summaries, deepest, runtime);
    outcome.states = std::accumulate(layers.begin(), layers.end(), Integer());
    outcome.layers.clear();
    if (*std::ranges::max_element(layers) > UINT64_MAX) {
      outcome.large_layers = std::move(layers);
    } else {
      for (const Integer& size : layers) outcome.layers.push_back(static_cast<std::uint64_t>(size));
    }
  }
  outcome.radius = deepest;
}

// Follows the edges that keep to the radius.
void list_farthest(const DistanceDiagram& diagram, const Summaries& summaries,
                   std::size_t levels_left, std::uint32_t node, Valuation& state, std::size_t most,
                   std::vector<Valuation>& found) {
  if (levels_left == 0) return found.push_back(state);
  const DistanceDiagram::Level& level = diagram.levels[levels_left - 1];
  for (std::uint32_t value = 0; value < level.range && found.size() < most; ++value) {
    const DistanceDiagram::Edge& edge = level.of(node)[value];
    if (!edge || summaries[levels_left - 1][edge.node].radius + edge.weight !=
                     summaries[levels_left][node].radius) {
      continue;
    }
    state[level.variable] = value;
    list_farthest(diagram, summaries, levels_left - 1, edge.node, state, most, found);
  }
}

}  // namespace

void take_census(const DistanceDiagram& from_start, const Factoring& factoring,
                 std::size_t most_farthest, Runtime& runtime, Outcome& outcome) {
  Reservation memory(runtime.memory());
  const Summaries summaries = summarise(from_start, runtime, memory);
  const Summary& whole = summaries.back()[0];
  const bool is_cut_off = runtime.max_depth() && whole.radius >= *runtime.max_depth();
  const Integer deepest = is_cut_off ? Integer(*runtime.max_depth()) : whole.radius;
  if (deepest >= runtime.memory().limit() && is_cut_off) throw LimitReached(Limit::memory);
  if (deepest < kMostLayers || is_cut_off) {
    record_layers(from_start, summaries, static_cast<std::size_t>(deepest), runtime, outcome);
  }
  if (is_cut_off) throw LimitReached(Limit::depth);

  if (deepest >= kMostLayers) outcome.layers.clear();
  outcome.states = whole.states;
  outcome.radius = whole.radius;
  Valuation state(from_start.levels.size());
  std::vector<Valuation> farthest;
  list_farthest(from_start, summaries, state.size(), 0, state, most_farthest, farthest);
  for (const Valuation& values : farthest) outcome.farthest.push_back(factoring.decode(values));
  std::sort(outcome.farthest.begin(), outcome.farthest.end(), state_less);
  outcome.status = Status::complete;
}

}  // namespace geodesic
