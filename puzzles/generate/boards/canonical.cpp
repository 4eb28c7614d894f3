#include "puzzles/generate/boards/canonical.h"

#include <array>

#include "puzzles/graph/automorphisms.h"

namespace geodesic::boards {

// The puzzle becomes a graph with four kinds of vertex: those of the board, one for each colour,
// one for each end, and one for each colour at each end, which is joined to its tokens.
std::vector<Edge> canonical_form(const SmallPuzzle& puzzle, std::uint32_t colours) {
  const Vertex first_colour = puzzle.graph.vertices;
  const Vertex first_end = first_colour + colours;
  const Vertex first_group = first_end + 2;
  std::vector<Edge> edges = puzzle.graph.edges();
  for (const Vertex end : {0, 1}) {
    const Vertex groups = first_group + end * colours;
    for (Vertex colour = 0; colour < colours; ++colour) {
      edges.emplace_back(first_colour + colour, groups + colour);
      edges.emplace_back(first_end + end, groups + colour);
    }
    const Placement& tokens = end == 0 ? puzzle.start : puzzle.goal;
    for (Mask rest = tokens.occupied(); rest != 0; rest &= rest - 1) {
      edges.emplace_back(lowest(rest), groups + tokens.colour(lowest(rest)) - 1);
    }
  }
  const std::array kinds = {puzzle.graph.vertices, colours, 2U, 2 * colours};
  return canonical_edges(kinds, edges);
}

}  // namespace geodesic::boards
