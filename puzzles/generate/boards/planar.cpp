// Boost.Graph is slow to compile, so it has this file to itself.

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/boyer_myrvold_planar_test.hpp>
#include <boost/graph/chrobak_payne_drawing.hpp>
#include <boost/graph/make_biconnected_planar.hpp>
#include <boost/graph/make_connected.hpp>
#include <boost/graph/make_maximal_planar.hpp>
#include <boost/graph/planar_canonical_ordering.hpp>

#include "puzzles/generate/boards/grid_drawing.h"
#include "puzzles/generate/boards/small_board.h"
#include "puzzles/input/graphs/graph_file.h"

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

GridDrawing draw_without_crossings(const Graph& graph) {
  using namespace boost;
  using Drawn = adjacency_list<vecS, vecS, undirectedS, no_property, property<edge_index_t, int>>;
  Drawn full(std::max<Vertex>(3, graph.vertices()));
  for_each_edge(graph, [&](Vertex a, Vertex b) { add_edge(a, b, full); });
  std::vector<std::vector<graph_traits<Drawn>::edge_descriptor>> around(num_vertices(full));
  const auto embedding = make_iterator_property_map(around.begin(), get(vertex_index, full));
  const auto embed = [&] {
    int index = 0;
    for (const auto edge : make_iterator_range(edges(full))) put(edge_index, full, edge, index++);
    boyer_myrvold_planarity_test(boyer_myrvold_params::graph = full,
                                 boyer_myrvold_params::embedding = embedding);
    return embedding;
  };
  make_connected(full);
  make_biconnected_planar(full, embed());
  make_maximal_planar(full, embed());
  std::vector<std::size_t> order;
  planar_canonical_ordering(full, embed(), std::back_inserter(order));
  struct Coordinates {
    std::size_t x, y;
  };
  std::vector<Coordinates> points(around.size());
  chrobak_payne_straight_line_drawing(full, embedding, order.begin(), order.end(), points.data());
  GridDrawing drawing;
  for (const auto [x, y] : std::span(points).first(graph.vertices()))
    drawing.push_back({static_cast<int>(x), static_cast<int>(y)});
  return drawing;
}

}  // namespace geodesic::boards
