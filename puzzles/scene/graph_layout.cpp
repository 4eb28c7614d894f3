#include "puzzles/scene/graph_layout.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <complex>
#include <limits>
#include <sstream>
#include <stdexcept>
#include <tuple>

#include "puzzles/graph/graph.h"
#include "puzzles/input/graphs/graph_file.h"
#include "puzzles/scene/subprocess.h"

namespace geodesic {
namespace {

using Positions = std::vector<Point>;

constexpr double kUnreachedHops = std::numeric_limits<double>::infinity();

// In radii of a circle.
constexpr double kSpacing = 3.6;     // between the closest two centres
constexpr double kClearance = 1.35;  // between an edge and a centre
constexpr double kLayoutMargin = 2;

// Past these, a drawing is a tangle whatever is done.
constexpr std::size_t kMostToCompare = 150;  // vertices and edges
constexpr std::size_t kMostToBend = 600;

constexpr int kLayouts = 24;

std::vector<Edge> edges_of(const Graph& graph) {
  std::vector<Edge> edges;
  for_each_edge(graph, [&](Vertex a, Vertex b) { edges.emplace_back(a, b); });
  return edges;
}

// Vertices go by number, so no name reaches Graphviz.
std::string in_dot(const Graph& graph, int seed) {
  std::string dot = absl::StrCat("graph { start=", seed + 1, "; mode=", seed % 2 ? "KK" : "major",
                                 "; overlap=false; pack=true; maxiter=", seed % 2 ? 5000 : 200,
                                 "; node [shape=circle, width=0.6, fixedsize=true, label=\"\"];\n");
  for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) absl::StrAppend(&dot, vertex, ";");
  for (const auto& [a, b] : edges_of(graph)) absl::StrAppend(&dot, a, "--", b, ";\n");
  return dot + "}\n";
}

std::vector<Positions> read_layouts(const std::string& plain, Vertex vertices) {
  std::vector<Positions> layouts;
  for (const auto line : absl::StrSplit(plain, '\n')) {
    std::istringstream words{std::string(line)};
    std::string kind;
    words >> kind;
    if (kind == "graph") layouts.emplace_back(vertices);
    if (Vertex vertex = 0; kind == "node" && words >> vertex) {
      Point& at = layouts.at(layouts.size() - 1).at(vertex);
      words >> at.x >> at.y;
    }
  }
  if (layouts.empty()) throw std::runtime_error("Graphviz's neato gave no layout");
  return layouts;
}

double closest_pair(const Positions& at) {
  double least = kUnreachedHops;
  for (std::size_t a = 0; a < at.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) least = std::min(least, (at[a] - at[b]).length());
  }
  return least;
}

double distance_to_segment(Point point, Point begin, Point end) {
  const Point along = end - begin;
  const Point off = point - begin;
  const double t = (off.x * along.x + off.y * along.y) / (along.x * along.x + along.y * along.y);
  return (off - along * std::clamp(t, 0.0, 1.0)).length();
}

// How close the curve comes to a vertex other than the edge's own.
double clearance(const Curve& curve, Edge edge, const Positions& at) {
  constexpr int kSegments = 8;
  double least = kUnreachedHops;
  for (int segment = 0; segment < kSegments; ++segment) {
    const Point begin = curve.at(1.0 * segment / kSegments);
    const Point end = curve.at((segment + 1.0) / kSegments);
    for (Vertex vertex = 0; vertex < at.size(); ++vertex) {
      if (vertex == edge.first || vertex == edge.second) continue;
      least = std::min(least, distance_to_segment(at[vertex], begin, end));
    }
  }
  return least;
}

// The middle of the curve lies `bend` to one side of the straight line.
Curve bent(Edge edge, const Positions& at, double bend) {
  const Point begin = at[edge.first];
  const Point along = at[edge.second] - begin;
  const Point aside = Point{along.y, -along.x} * (2 * bend / along.length());
  return {begin, begin + along * 0.5 + aside, at[edge.second]};
}

// The straightest curve that clears every vertex, or else the one that comes nearest to it.
Curve route(Edge edge, const Positions& at, double radius) {
  Curve best;
  double widest = -1;
  for (const double bend : {0.0, 0.5, -0.5, 1.0, -1.0, 1.5, -1.5, 2.0, -2.0, 3.0, -3.0}) {
    const Curve curve = bent(edge, at, bend * radius);
    const double room = clearance(curve, edge, at);
    if (room >= kClearance * radius) return curve;
    if (room > widest) std::tie(best, widest) = std::pair(curve, room);
  }
  return best;
}

std::size_t crossings_in(const std::vector<Edge>& edges, const Positions& at) {
  const auto straddles = [&](Edge line, Edge edge) {
    const Point along = at[line.second] - at[line.first];
    const auto side = [&](Vertex vertex) {
      const Point off = at[vertex] - at[line.first];
      return along.x * off.y - along.y * off.x;
    };
    return side(edge.first) * side(edge.second) < -1e-9;
  };
  std::size_t crossings = 0;
  for (const Edge& edge : edges) {
    for (const Edge& other : edges) crossings += straddles(edge, other) && straddles(other, edge);
  }
  return crossings / 2;
}

// Counts crossings and edges that graze a vertex. Of equals, the more compact is better.
double clutter(const std::vector<Edge>& edges, const Positions& at) {
  const double radius = closest_pair(at) / kSpacing;
  double faults = 2.0 * crossings_in(edges, at);
  for (const Edge& edge : edges) {
    if (clearance(bent(edge, at, 0), edge, at) < kClearance * radius) faults += 3;
    faults += (at[edge.first] - at[edge.second]).length() / (radius * edges.size());
  }
  return faults;
}

// Turns the axis of greatest spread to the horizontal.
Positions levelled(Positions at) {
  Point centre;
  for (const Point point : at) centre = centre + point * (1.0 / at.size());
  std::complex<double> spread;
  for (const Point point : at) {
    const std::complex off(point.x - centre.x, point.y - centre.y);
    spread += off * off;
  }
  for (Point& point : at) {
    const auto turned = std::complex(point.x, point.y) * std::polar(1.0, -std::arg(spread) / 2);
    point = {turned.real(), turned.imag()};
  }
  return at;
}

// Moves everything to just inside the margin.
void frame(Scene& scene, double margin) {
  Point least{kUnreachedHops, kUnreachedHops};
  Point most{-kUnreachedHops, -kUnreachedHops};
  const auto include = [&](Point point) {
    least = {std::min(least.x, point.x), std::min(least.y, point.y)};
    most = {std::max(most.x, point.x), std::max(most.y, point.y)};
  };
  for (const Scene::Place& place : scene.places) include(place.at);
  for (const Scene::Link& link : scene.links) include(link.curve.at(0.5));
  const Point shift = Point{margin, margin} - least;
  for (Scene::Place& place : scene.places) place.at = place.at + shift;
  for (Scene::Link& link : scene.links) {
    link.curve = {link.curve.begin + shift, link.curve.control + shift, link.curve.end + shift};
  }
  scene.size = most + shift + Point{margin, margin};
}

}  // namespace

std::vector<Point> lay_out(const Graph& graph, const Runtime& runtime) {
  const int tries = graph.vertices() + graph.edges() <= kMostToCompare ? kLayouts : 1;
  std::string graphs;
  for (int seed = 0; seed < tries; ++seed) graphs += in_dot(graph, seed);
  const char* need = "a board without 'positions' needs Graphviz (apt-get install graphviz)";
  const auto layouts =
      read_layouts(output_of({"neato", "-Tplain", "-q"}, graphs, need, runtime), graph.vertices());
  if (layouts.size() == 1) return levelled(layouts.front());
  const std::vector<Edge> edges = edges_of(graph);
  return levelled(
      std::ranges::min(layouts, {}, [&](const Positions& at) { return clutter(edges, at); }));
}

Scene scene_of_graph(const Graph& graph, std::vector<Point> positions, double radius) {
  const double scale = kSpacing * radius / closest_pair(positions);
  Scene scene;
  for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) {
    positions[vertex] = positions[vertex] * scale;
    const std::string& name = graph.names()[vertex];
    scene.places.push_back(
        {name, name, Scene::Place::Shape::circle, positions[vertex], {2 * radius, 2 * radius}});
  }
  const bool bends = graph.edges() <= kMostToBend;
  for (const Edge& edge : edges_of(graph)) {
    scene.links.push_back({edge.first, edge.second,
                           bends ? route(edge, positions, radius) : bent(edge, positions, 0)});
  }
  frame(scene, kLayoutMargin * radius);
  return scene;
}

}  // namespace geodesic
