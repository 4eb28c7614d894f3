#include "puzzles/tokens/variants/variant.h"

#include <algorithm>

#include "puzzles/graph/edges.h"

namespace geodesic {

const EdgeKind& Variant::kind_of(Vertex a, Vertex b) const {
  static const EdgeKind ordinary;
  const auto found = kinds.find(std::minmax(a, b));
  return found == kinds.end() ? ordinary : found->second;
}

std::shared_ptr<const Graph> Variant::blocking_graph() const {
  const auto blocks = [](const auto& entry) { return entry.second.blocks; };
  if (blocking && std::ranges::all_of(kinds, blocks)) return graph;
  std::vector<Edge> edges;
  if (blocking) {
    for_each_edge(*graph, [&](Vertex a, Vertex b) {
      if (kind_of(a, b).blocks) edges.emplace_back(a, b);
    });
  }
  return std::make_shared<const Graph>(graph->names(), edges);
}

std::vector<std::int64_t> Variant::spare_tokens() const {
  std::vector<std::int64_t> spare(colours.size() + 1);
  for (const Colour colour : start) ++spare[colour];
  for (const Colour colour : goal.colours) --spare[colour];
  spare[Tokens::kEmpty] = 0;
  return spare;
}

bool Variant::has_one_goal() const {
  if (goal.anywhere) return false;
  if (!goal.partial) return true;
  return rule != Rule::add_remove &&
         std::ranges::all_of(spare_tokens(), [](std::int64_t spare) { return spare == 0; });
}

std::optional<Tokens> Variant::plain() const {
  if (rule == Rule::add_remove || !blocking || !kinds.empty() || !has_one_goal()) {
    return std::nullopt;
  }
  const Tokens::Rule plain_rule = rule == Rule::jump ? Tokens::Rule::jump : Tokens::Rule::slide;
  return Tokens{graph, plain_rule, colours, start, goal.colours, drawing};
}

}  // namespace geodesic
