#pragma once

#include <bit>

#include "engine/factored/symbolic/forest.h"
#include "engine/factored/symbolic/level_rules.h"
#include "engine/model/outcome.h"
#include "engine/runtime/trend.h"

namespace geodesic {

// The distance of every state from an origin. A node is saturated when no rule that lies at or
// below its level can shorten any of its distances, and only saturated nodes are ever made: a part
// of the puzzle is searched out once, however often the parts above it come back to it. The minimum
// of saturated nodes is saturated.
template <class Weight>
class Saturation {
 public:
  using Edge = typename Forest<Weight>::Edge;

  // Counts a node that is saturated as expanded, and a rule that is applied as generated.
  Saturation(Forest<Weight>& forest, const LevelRules& rules, Runtime& runtime, Cost& cost)
      : forest_(forest), rules_(rules), runtime_(runtime), cost_(cost), images_(runtime.memory()) {}

  // `origin` is by level.
  NodeId distances_from(const Valuation& origin) {
    Edge below{0, kTerminal};
    int level = 0;
    Trend trend;
    const std::uint64_t before = runtime_.effort();
    const auto forecast = runtime_.expect([&] {
      return before + trend.extrapolate(level + 1, runtime_.effort() - before, forest_.levels());
    });
    for (; level < forest_.levels(); ++level) {
      Edges edges(forest_.range(level));
      edges[origin[level]] = below;
      below = saturate(level, edges);
      trend.record(level + 1, runtime_.effort() - before);
    }
    return below.node;
  }

 private:
  using Edges = typename Forest<Weight>::Edges;

  // The nodes that `edges` lead to are saturated.
  Edge saturate(int level, Edges& edges) {
    Word changed = 0;
    for (std::size_t value = 0; value < edges.size(); ++value) {
      changed |= Word{edges[value].node != kNoNode} << value;
    }
    ++cost_.expanded;
    while (changed != 0) {
      const std::uint32_t value = std::countr_zero(changed);
      changed &= changed - 1;
      for (const std::uint32_t first : rules_.beginning_at[level]) {
        const LevelRules::Link& link = rules_.links[first];
        if (!link.allows(value)) continue;
        ++cost_.generated;
        const Edge moved =
            image(level - 1, link.next, edges[value].node).plus(edges[value].weight + 1);
        const std::uint32_t to = link.after(value);
        const Edge merged = forest_.minimum(level - 1, edges[to], moved);
        if (merged == edges[to]) continue;
        forest_.check(merged.weight);
        edges[to] = merged;
        changed |= Word{1} << to;
      }
    }
    return forest_.make(level, edges);
  }

  // The saturated result of applying the rest of a rule to a node.
  Edge image(int level, std::uint32_t rest, NodeId node) {
    if (rest == LevelRules::kEnd) return {0, node};
    const Word key = Word{rest} << 32 | node;
    runtime_.spend(Forest<Weight>::kLookUpEffort);
    if (const auto known = images_->find(key); known != images_->end()) return known->second;

    const LevelRules::Link& link = rules_.links[rest];
    const bool is_named = link.level == level;
    Edges edges(forest_.range(level));
    for (std::uint32_t value = 0; value < edges.size(); ++value) {
      const Edge& edge = forest_.edges(level, node)[value];
      if (!edge || (is_named && !link.allows(value))) continue;
      edges[is_named ? link.after(value) : value] =
          image(level - 1, is_named ? link.next : rest, edge.node).plus(edge.weight);
    }
    Edge result = saturate(level, edges);
    images_.with_room().emplace(key, result);
    return result;
  }

  Forest<Weight>& forest_;
  const LevelRules& rules_;
  Runtime& runtime_;
  Cost& cost_;
  ChargedTable<absl::flat_hash_map<Word, Edge>> images_;
};

}  // namespace geodesic
