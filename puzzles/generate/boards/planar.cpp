// Boost.Graph is slow to compile, so it has this file to itself.

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/boyer_myrvold_planar_test.hpp>

#include "puzzles/generate/boards/small_board.h"

namespace geodesic::boards {
namespace {

// Drops each vertex of degree 2 or less, and joins its neighbours. That keeps a graph planar or
// not, and mostly leaves so little that counting edges decides.
Mask smooth(SmallGraph& graph) {
  Mask left = graph.all();
  for (Mask waiting = left; waiting != 0;) {
    const Vertex vertex = lowest(waiting);
    waiting &= waiting - 1;
    const Mask ends = graph.neighbours[vertex];
    if (size_of(ends) > 2) continue;
    graph.set_neighbours(vertex, 0);
    if (size_of(ends) == 2 && is_independent(graph.rows(), ends)) {
      graph.flip(lowest(ends), lowest(ends & (ends - 1)));
    }
    left &= ~bit(vertex);
    waiting |= ends;
  }
  return left;
}

}  // namespace

bool is_planar(Rows rows) {
  SmallGraph graph = SmallGraph::of(rows);
  const Mask left = smooth(graph);
  if (size_of(left) < 5) return true;
  const std::vector<Edge> edges = graph.edges();
  if (edges.size() > 3 * size_of(left) - 6) return false;

  const auto number = [&](Vertex vertex) { return size_of(left & first_vertices(vertex)); };
  boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> core(size_of(left));
  for (const auto& [a, b] : edges) boost::add_edge(number(a), number(b), core);
  return boost::boyer_myrvold_planarity_test(core);
}

}  // namespace geodesic::boards
