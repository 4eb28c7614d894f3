#include "puzzles/families/tokens/model/tokens.h"

#include <algorithm>

#include "puzzles/graph/graph.h"
#include "puzzles/input/graphs/graph_file.h"

namespace geodesic {

const EdgeKind& Tokens::kind_of(Vertex a, Vertex b) const {
  static const EdgeKind ordinary;
  const auto found = kinds.find(std::minmax(a, b));
  return found == kinds.end() ? ordinary : found->second;
}

std::shared_ptr<const Graph> Tokens::blocking_graph() const {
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

std::vector<std::int64_t> Tokens::spare_tokens() const {
  std::vector<std::int64_t> spare(colours.size() + 1);
  for (const Colour colour : start) ++spare[colour];
  for (const Colour colour : goal) --spare[colour];
  spare[Tokens::kEmpty] = 0;
  return spare;
}

bool Tokens::has_one_goal() const {
  if (anywhere) return false;
  if (!partial) return true;
  return rule != Movement::add_remove &&
         std::ranges::all_of(spare_tokens(), [](std::int64_t spare) { return spare == 0; });
}

std::vector<Vertex> occupied_vertices(const std::vector<Colour>& position) {
  std::vector<Vertex> vertices;
  for (Vertex vertex = 0; vertex < position.size(); ++vertex) {
    if (position[vertex] != Tokens::kEmpty) vertices.push_back(vertex);
  }
  return vertices;
}

}  // namespace geodesic
