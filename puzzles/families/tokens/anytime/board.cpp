#include "puzzles/families/tokens/anytime/board.h"

#include <algorithm>

#include "puzzles/graph/groups.h"

namespace geodesic {

SlideBoard::SlideBoard(Tokens tokens, Runtime& runtime)
    : tokens_(std::move(tokens)),
      memory_(runtime.memory(), 16 * tokens_.start.size() + 48 * tokens_.graph->edges()),
      starts_(tokens_.colours.size() + 1),
      goals_(starts_.size()),
      first_arcs_{0},
      first_near_{0} {
  const Graph& graph = *tokens_.graph;
  for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) {
    if (start_on(vertex) != Tokens::kEmpty) starts_[start_on(vertex)].push_back(vertex);
    if (goal_on(vertex) != Tokens::kEmpty) goals_[goal_on(vertex)].push_back(vertex);
    near_.push_back(vertex);
    for (const Vertex next : graph.neighbours(vertex)) {
      const EdgeKind& kind = tokens_.kind_of(vertex, next);
      heads_.push_back(next);
      if (tokens_.blocking && kind.blocks) near_.push_back(next);
      if (!tokens_.kinds.empty()) kinds_.push_back(kind.leads_from(vertex) ? &kind : nullptr);
    }
    first_arcs_.push_back(heads_.size());
    first_near_.push_back(near_.size());
    runtime.spend(40 + 30 * graph.neighbours(vertex).size());
  }
  // Neighbours are in increasing order, so the arcs into a vertex come in the order of those out.
  std::vector<Arc> next = first_arcs_;
  for (const Vertex head : heads_) opposites_.push_back(next[head]++);

  const auto is_used = [](const std::vector<Vertex>& starts) { return !starts.empty(); };
  if (std::ranges::count_if(starts_, is_used) == 1)
    only_colour_ = std::ranges::find_if(starts_, is_used) - starts_.begin();
  sides_ = bipartition(graph);
}

SlideBoard::Arc SlideBoard::arc_between(Vertex tail, Vertex head) const {
  return *std::ranges::lower_bound(arcs(tail), head, {}, [&](Arc arc) { return heads_[arc]; });
}

}  // namespace geodesic
