#include "puzzles/families/tokens/model/facts.h"

#include <map>
#include <numeric>
#include <tuple>

#include "engine/symmetry/symmetry.h"
#include "puzzles/graph/automorphisms.h"

namespace geodesic {
namespace {

// nauty colours only vertices, so an edge that is not ordinary passes through a vertex of its own.
struct Subdivision {
  std::vector<std::uint64_t> classes;
  std::vector<std::vector<Vertex>> successors;
  bool directed = false;
};

Subdivision subdivide(const Tokens& tokens, const std::vector<std::vector<Colour>>& positions) {
  Subdivision result;
  std::map<std::vector<Colour>, std::uint64_t> vertex_classes;
  for (Vertex vertex = 0; vertex < tokens.graph->vertices(); ++vertex) {
    std::vector<Colour> held;
    held.reserve(positions.size());
    for (const std::vector<Colour>& position : positions) held.push_back(position[vertex]);
    result.classes.push_back(vertex_classes.try_emplace(held, vertex_classes.size()).first->second);
    std::vector<Vertex>& row = result.successors.emplace_back();
    for (const Vertex next : tokens.graph->neighbours(vertex)) {
      if (!tokens.kinds.contains(std::minmax(vertex, next))) row.push_back(next);
    }
  }
  std::map<std::tuple<bool, bool, std::vector<Colour>>, std::uint64_t> edge_classes;
  for (const auto& [edge, kind] : tokens.kinds) {
    const Vertex middle = result.classes.size();
    const auto [entry, is_new] =
        edge_classes.try_emplace({kind.blocks, kind.carries, kind.only_colours},
                                 vertex_classes.size() + edge_classes.size());
    result.classes.push_back(entry->second);
    result.successors.emplace_back();
    result.directed |= kind.only_from.has_value();
    for (const auto& [from, to] : {edge, Edge(edge.second, edge.first)}) {
      if (kind.only_from == to) continue;
      result.successors[from].push_back(middle);
      result.successors[middle].push_back(to);
    }
  }
  return result;
}

}  // namespace

SymmetryFinder graph_symmetries(std::shared_ptr<const TokensDomain> domain) {
  return [domain = std::move(domain)](std::span<const State> fixed, Runtime& runtime) {
    std::vector<Relabelling> generators;
    const Tokens& tokens = domain->tokens();
    if (!may_move_variables(domain->layout())) return generators;

    std::vector<std::vector<Colour>> positions;
    for (const State& state : fixed) positions.push_back(domain->unpack(state));
    if (!tokens.has_one_goal()) positions.push_back(tokens.goal);
    const Subdivision graph = subdivide(tokens, positions);
    const auto successors_of = [&](Vertex vertex) { return std::span(graph.successors[vertex]); };
    for (Permutation& images :
         find_automorphisms(graph.classes, successors_of, graph.directed, runtime)) {
      images.resize(domain->layout().variables());  // the digits of a count stay where they are
      std::iota(images.begin() + domain->vertices(), images.end(), domain->vertices());
      generators.push_back({.variables = std::move(images), .values = {}});
    }
    return generators;
  };
}

}  // namespace geodesic
