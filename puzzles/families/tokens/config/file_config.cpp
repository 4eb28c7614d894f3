#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include "engine/model/errors.h"
#include "puzzles/families/tokens/config/parts.h"
#include "puzzles/input/graphs/graph_file.h"

namespace geodesic {
namespace {

TextFile open_graph_file(const Value& name, const std::filesystem::path& folder) {
  if (name.kind() != Value::Kind::text || trimmed(name.text()).empty()) {
    name.fail_expecting("a file's name in quotes");
  }
  const std::filesystem::path path = folder / trimmed(name.text());
  if (path == "-") name.fail("'graph' needs a file, not standard input");
  try {
    return TextFile(path);
  } catch (const InputError& error) {
    name.fail(error.what());
  }
}

char read_separator(const Value& value) {
  const std::string& text = value.text();
  if (absl::EqualsIgnoreCase(text, "tab")) return '\t';
  if (absl::EqualsIgnoreCase(text, "space")) return ' ';
  if (text.size() == 1 && text != "\"" &&
      (absl::ascii_ispunct(text[0]) || absl::ascii_isblank(text[0])))
    return text[0];
  value.fail_expecting(R"(one mark, such as "," or ";", or "tab" or "space")");
}

std::array<GraphFileOptions::Column, 2> read_columns(const Value& value) {
  const std::string expected = R"(two columns, as in [1, 2] or ["from", "to"])";
  const std::vector<Value>& items = value.list(expected);
  if (items.size() != 2 || items[0].kind() != items[1].kind()) value.fail_expecting(expected);
  if (absl::EqualsIgnoreCase(items[0].name(), items[1].name()))
    value.fail("'columns' has one twice");
  const auto column = [](const Value& item) -> GraphFileOptions::Column {
    if (item.kind() == Value::Kind::text) return item.name();
    return static_cast<std::size_t>(item.integer(1, Graph::kMostVertices) - 1);
  };
  return {column(items[0]), column(items[1])};
}

GraphFileOptions read_file_options(const Value& config) {
  const auto flag = [&](const char* key) {
    const Value* value = config.find(key);
    return value == nullptr ? std::nullopt : std::optional(value->boolean());
  };
  GraphFileOptions options;
  if (const Value* value = config.find("separator")) options.separator = read_separator(*value);
  if (const Value* value = config.find("columns")) options.columns = read_columns(*value);
  options.heading = flag("heading");
  options.comments = flag("comments");
  options.exact_names = flag("exact_names").value_or(false);
  options.undirected = flag("undirected").value_or(false);
  for (const char* key : {"start", "goal"}) {
    for (const Group& group : read_groups(config.require(key))) {
      for (const Value& item : group.vertices) options.listed.add(item.name());
    }
  }
  return options;
}

}  // namespace

Graph read_named_graph(const Value& config, const std::filesystem::path& folder) {
  const Value& name = config.require("graph");
  if (config.find("edges") != nullptr) name.fail("give either 'graph' or 'edges', not both");
  TextFile file = open_graph_file(name, folder);
  GraphFileOptions options = read_file_options(config);
  std::span<const Value> vertices;
  if (const Value* list = config.find("vertices")) vertices = list->list("a list of names");
  for (const Value& item : vertices) options.listed.add(item.name());

  Graph graph = read_graph_file(file, options);
  for (const Value& item : vertices) {
    graph.add_vertex(item.name());
    if (graph.vertices() > Graph::kMostVertices) item.fail(too_many_vertices());
  }
  return graph;
}

}  // namespace geodesic
