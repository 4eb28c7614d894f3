#include "puzzles/families/tokens/config/parts.h"

#include <algorithm>
#include <utility>

#include "puzzles/input/config/value.h"

namespace geodesic {
namespace {

constexpr int kLargestCoordinate = 1'000'000;
constexpr double kPrecision = 1e-6;

std::map<Vertex, const Value*> by_vertex(const Value& table, const Graph& graph) {
  std::map<Vertex, const Value*> entries;
  for (const Value& entry : table.entries()) {
    const std::string name = entry.key_as_name();
    const auto vertex = graph.names().find(name);
    if (!vertex) {
      entry.fail("there is no vertex '" + name + "' for '" + table.key() + "'" +
                 suggestion(name, graph.names().all()));
    }
    if (!entries.emplace(*vertex, &entry).second) entry.fail("'" + name + "' is given twice");
  }
  return entries;
}

std::vector<Point> read_points(const Value& table, const Graph& graph) {
  const std::string expected = "a position, as in [2, 0.5]";
  const auto entries = by_vertex(table, graph);
  std::vector<Point> positions;
  std::map<std::pair<double, double>, Vertex> taken;
  for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) {
    const std::string& name = graph.names()[vertex];
    if (!entries.contains(vertex)) {
      table.fail("'positions' lacks vertex '" + name + "'; give all of them, or leave the key out");
    }
    const Value& entry = *entries.at(vertex);
    const auto& pair = entry.list(expected);
    if (pair.size() != 2) entry.fail_expecting(expected);
    const auto coordinate = [](const Value& value) {
      return std::round(value.number(kLargestCoordinate) / kPrecision) * kPrecision;
    };
    const Point at{coordinate(pair[0]), coordinate(pair[1])};
    if (const auto [first, is_new] = taken.try_emplace({at.x, at.y}, vertex); !is_new) {
      entry.fail("'" + name + "' has the same position as '" + graph.names()[first->second] + "'");
    }
    positions.push_back(at);
  }
  return positions;
}

}  // namespace

Drawing read_drawing(const Value& config, const Graph& graph) {
  Drawing drawing;
  if (const Value* table = config.find("positions")) drawing.positions = read_points(*table, graph);
  if (const Value* table = config.find("labels")) {
    for (const auto& [vertex, label] : by_vertex(*table, graph))
      drawing.labels[vertex] = label->text();
  }
  return drawing;
}

}  // namespace geodesic
