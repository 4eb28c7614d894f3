#include "puzzles/families/tokens/config/config.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <nlohmann/json.hpp>

#include <ostream>
#include <utility>

#include "puzzles/graph/graph.h"
#include "puzzles/input/graphs/formats.h"
#include "puzzles/input/graphs/graph_file.h"

namespace geodesic {
namespace {

// A number needs no quotes.
Document name_of(Vertex vertex, const Graph& graph) {
  const std::string& name = graph.names()[vertex];
  int number = 0;
  if (absl::SimpleAtoi(name, &number) && std::to_string(number) == name) return number;
  return name;
}

Document position_of(const std::vector<Colour>& position, const Tokens& tokens) {
  std::vector<Document> lists(tokens.colours.size(), Document::array());
  for (const Vertex vertex : occupied_vertices(position)) {
    lists[position[vertex] - 1].push_back(name_of(vertex, *tokens.graph));
  }
  if (!tokens.coloured()) return lists.front();
  Document table = Document::object();
  for (std::size_t index = 0; index < lists.size(); ++index)
    add_new_key(table, tokens.colours[index], std::move(lists[index]));
  return table;
}

}  // namespace

void put_graph(const Graph& graph, Document& config) {
  Document vertices = Document::array();
  for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex)
    vertices.push_back(name_of(vertex, graph));
  Document edges = Document::array();
  for_each_edge(graph, [&](Vertex a, Vertex b) {
    edges.push_back(Document::array({vertices[a], vertices[b]}));
  });
  config.erase("graph");
  for (const char* key : kGraphFileKeys) config.erase(key);
  config["vertices"] = std::move(vertices);
  config["edges"] = std::move(edges);
}

Document config_without_graph(const Tokens& tokens) {
  return {{"puzzle", "tokens"},
          {"rule", tokens.rule == Tokens::Movement::jump ? "jump" : "slide"},
          {"start", position_of(tokens.start, tokens)},
          {"goal", position_of(tokens.goal, tokens)}};
}

nlohmann::json describe_position(const std::vector<Colour>& position, const Graph& graph,
                                 const std::vector<std::string>& colours) {
  std::vector<std::vector<std::string>> by_colour(colours.size());
  for (const Vertex vertex : occupied_vertices(position)) {
    by_colour[position[vertex] - 1].push_back(graph.names()[vertex]);
  }
  if (colours.front().empty()) return by_colour.front();
  nlohmann::json table;
  for (std::size_t index = 0; index < colours.size(); ++index)
    table[colours[index]] = by_colour[index];
  return table;
}

void write_dimacs(const Graph& graph, std::ostream& out, Poll poll) {
  out << "p " << graph.vertices() << ' ' << graph.edges() << '\n';
  for_each_edge(graph, [&](Vertex a, Vertex b) {
    poll();
    out << absl::StrCat("e ", a + 1, " ", b + 1, "\n");
  });
}

void write_positions(const Tokens& tokens, std::ostream& out) {
  for (const auto* position : {&tokens.start, &tokens.goal}) {
    out << (position == &tokens.start ? 's' : 't');
    for (const Vertex vertex : occupied_vertices(*position)) out << ' ' << vertex + 1;
    out << '\n';
  }
}

}  // namespace geodesic
