#include "puzzles/generate/boards/small_board.h"

#include <algorithm>

#include "puzzles/generate/spec/spec.h"

namespace geodesic::boards {

SmallGraph SmallGraph::of(Rows rows) {
  SmallGraph graph{static_cast<Vertex>(rows.size())};
  std::ranges::copy(rows, graph.neighbours.begin());
  return graph;
}

std::vector<Edge> SmallGraph::edges() const {
  std::vector<Edge> edges;
  for (Vertex vertex = 0; vertex < vertices; ++vertex) {
    const Mask earlier = neighbours[vertex] & first_vertices(vertex);
    for (Mask rest = earlier; rest != 0; rest &= rest - 1) edges.emplace_back(lowest(rest), vertex);
  }
  return edges;
}

Colour Placement::colour(Vertex vertex) const {
  Colour number = planes[0] >> vertex & 1;
  for (std::size_t plane = 1; plane < kPlanes; ++plane) {
    number += (planes[plane] >> vertex & 1) << (plane - 1);
  }
  return number;
}

void Placement::put(Vertex vertex, Colour colour) {
  const Mask digits = colour == Tokens::kEmpty ? 0 : 2 * colour - 1;
  for (std::size_t plane = 0; plane < kPlanes; ++plane) {
    planes[plane] = (planes[plane] & ~bit(vertex)) | (digits >> plane & 1) << vertex;
  }
}

Placement with_colours_in_order(const Placement& placement) {
  Placement renamed{{placement.occupied()}};
  Mask rest = placement.occupied();
  for (Colour number = 0; rest != 0; ++number) {
    Mask alike = rest;
    for (const Mask plane : placement.planes)
      alike &= (plane & bit(lowest(rest))) != 0 ? plane : ~plane;
    for (Colour digits = number; digits != 0; digits &= digits - 1) {
      renamed.planes[1 + lowest(digits)] |= alike;
    }
    rest &= ~alike;
  }
  return renamed;
}

bool is_independent(Rows rows, Mask set) {
  Mask joined = 0;
  for (Mask rest = set; rest != 0; rest &= rest - 1) joined |= rows[lowest(rest)];
  return (joined & set) == 0;
}

bool is_connected(Rows rows) {
  const Mask all = first_vertices(rows.size());
  Mask reached = 1;
  for (Mask done = 0; reached != done && reached != all;) {
    const Vertex vertex = lowest(reached & ~done);
    reached |= rows[vertex];
    done |= bit(vertex);
  }
  return reached == all;
}

bool keeps_degree(Rows rows, const Spec& spec) {
  return !spec.max_degree ||
         std::ranges::all_of(rows, [&](Mask row) { return size_of(row) <= *spec.max_degree; });
}

std::uint32_t most_moves(const Spec& spec) {
  return saturated<std::uint32_t>(spec.moves.value_or(UINT32_MAX));
}

Generated to_generated(const SmallPuzzle& puzzle, const Spec& spec, Vertex first_name,
                       std::uint64_t steps) {
  Tokens tokens;
  tokens.rule = spec.rule;
  tokens.colours = colour_names(spec.colours);
  for (Vertex vertex = 0; vertex < puzzle.graph.vertices; ++vertex) {
    tokens.start.push_back(puzzle.start.colour(vertex));
    tokens.goal.push_back(puzzle.goal.colour(vertex));
  }
  tokens.graph = std::make_shared<Graph>(Names::numbered(first_name, puzzle.graph.vertices),
                                         puzzle.graph.edges());
  return {std::move(tokens), puzzle.moves, steps};
}

}  // namespace geodesic::boards
