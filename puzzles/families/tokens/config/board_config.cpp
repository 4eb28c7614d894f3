#include <absl/functional/function_ref.h>
#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <utility>

#include "puzzles/families/tokens/config/parts.h"
#include "puzzles/graph/graph.h"
#include "puzzles/input/config/value.h"
#include "puzzles/input/graphs/graph_file.h"
#include "puzzles/input/text/text.h"

namespace geodesic {
namespace {

Vertex add_vertex(const Value& value, Names& names) {
  const Vertex vertex = names.add(value.name());
  if (vertex >= Graph::kMostVertices) value.fail(too_many_vertices());
  return vertex;
}

Names read_vertices(const Value& config) {
  Names names;
  if (const Value* vertices = config.find("vertices")) {
    for (const Value& item : vertices->list("a list of names")) add_vertex(item, names);
  }
  return names;
}

// Visits the edges of a list of pairs, and adds their ends to `names`.
void for_each_listed_edge(const Value& list, Names& names,
                          absl::FunctionRef<void(Edge, const Value& item)> visit) {
  const std::string expected = R"(pairs of vertices, as in [["a", "b"], ["b", "c"]])";
  for (const Value& item : list.list(expected)) {
    const auto& ends = item.list(expected);
    if (ends.size() != 2) item.fail_expecting(expected);
    const Vertex a = add_vertex(ends[0], names);
    const Vertex b = add_vertex(ends[1], names);
    if (a == b) item.fail(self_loop_at(names[a]));
    visit({a, b}, item);
  }
}

Graph read_listed_graph(const Value& config, const Value* list) {
  Names names = read_vertices(config);
  std::vector<Edge> edges;
  if (list != nullptr) {
    for_each_listed_edge(*list, names, [&](Edge edge, const Value&) { edges.push_back(edge); });
  }
  return {std::move(names), edges};
}

// Gathers what the keys say of edges. An edge that one of them names need not be listed elsewhere.
class EdgeKeys {
 public:
  EdgeKeys(const Value& config, const Names& colours, Names& names)
      : names_(names), has_graph_file_(config.find("graph") != nullptr) {
    read(config.find("block_only"),
         [](EdgeKind& kind, Edge, const Value&) { kind.carries = false; });
    read_carriers(config.find("carry_only"),
                  [](EdgeKind& kind, Edge, const Value&) { kind.blocks = false; });
    read_carriers(config.find("one_way"), [](EdgeKind& kind, Edge edge, const Value& item) {
      if (kind.only_from == edge.second) {
        item.fail("'one_way' has this edge in both directions; for both ways, list it in 'edges'");
      }
      kind.only_from = edge.first;
    });
    if (const Value* table = config.find("colour_only")) read_colours(*table, colours);
  }

  std::map<Edge, EdgeKind> take() { return std::move(kinds_); }

 private:
  using Mark = absl::FunctionRef<void(EdgeKind&, Edge, const Value&)>;

  void read(const Value* list, Mark mark) {
    if (list == nullptr) return;
    const Vertex known = names_.size();
    for_each_listed_edge(*list, names_, [&](Edge edge, const Value& item) {
      if (has_graph_file_ && names_.size() > known) {
        item.fail(absl::StrCat("the graph has no vertex '", names_[known],
                               "'; to add one, list it in 'vertices'"));
      }
      mark(kinds_[std::minmax(edge.first, edge.second)], edge, item);
    });
  }

  void read_carriers(const Value* list, Mark mark) {
    read(list, [&](EdgeKind& kind, Edge edge, const Value& item) {
      if (!kind.carries) {
        item.fail(absl::StrCat("the edge between '", names_[edge.first], "' and '",
                               names_[edge.second], "' is in 'block_only', so it carries nothing"));
      }
      mark(kind, edge, item);
    });
  }

  void read_colours(const Value& table, const Names& colours) {
    if (colours[0].empty()) table.fail("'colour_only' needs a start that is a table by colour");
    for (const Value& entry : table.entries()) {
      const std::string name = entry.key_as_name();
      const auto index = colours.find(name);
      if (!index)
        entry.fail("the start has no colour '" + name + "'" + suggestion(name, colours.all()));
      read_carriers(&entry, [&](EdgeKind& kind, Edge, const Value&) {
        std::vector<Colour>& only = kind.only_colours;
        const auto place = std::ranges::lower_bound(only, *index + 1);
        if (place == only.end() || *place != *index + 1) only.insert(place, *index + 1);
      });
    }
  }

  Names& names_;
  bool has_graph_file_;
  std::map<Edge, EdgeKind> kinds_;
};

Graph with_special_edges(const Graph& graph, const Value& config, std::map<Edge, EdgeKind>& kinds) {
  Names colours;
  for (const Group& group : read_groups(config.require("start"))) colours.add(group.colour);
  Names names = graph.names();
  kinds = EdgeKeys(config, colours, names).take();
  std::vector<Edge> edges;
  for_each_edge(graph, [&](Vertex a, Vertex b) { edges.emplace_back(a, b); });
  for (const auto& [edge, kind] : kinds) edges.push_back(edge);
  return {std::move(names), edges};
}

// They would be two vertices where the user sees one, and the puzzle might seem unsolvable.
void refuse_lookalikes(const Names& names, const Value& place) {
  Names looks;
  for (const std::string& name : names.all()) {
    if (std::ranges::all_of(name, absl::ascii_isascii) && !absl::StrContains(name, "  ")) continue;
    const std::string look = as_seen(name);
    if (look == name) continue;
    if (names.find(look) || looks.find(look)) {
      place.fail(absl::StrCat("two vertices look like '", look,
                              "', but differ in spaces, in an invisible character or in how an "
                              "accent is encoded; type the name in one way"));
    }
    looks.add(look);
  }
}

}  // namespace

void read_board(const Value& config, const std::filesystem::path& folder, Tokens& tokens) {
  const bool has_special_edges =
      std::ranges::any_of(kEdgeKeys, [&](const char* key) { return config.find(key); });
  const Value* file = config.find("graph");
  const Value* edges =
      file != nullptr || has_special_edges ? config.find("edges") : &config.require("edges");
  Graph graph =
      file != nullptr ? read_named_graph(config, folder) : read_listed_graph(config, edges);
  if (has_special_edges) graph = with_special_edges(graph, config, tokens.kinds);
  const Value& listed = edges != nullptr ? *edges : config;
  if (graph.vertices() == 0) listed.fail("the graph has no vertices");
  refuse_lookalikes(graph.names(), file != nullptr ? *file : listed);
  tokens.graph = std::make_shared<const Graph>(std::move(graph));
}

}  // namespace geodesic
