#include "puzzles/graph/edge_list.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <utility>

#include "puzzles/graph/edge_list_doubts.h"
#include "puzzles/text/name.h"

namespace geodesic {
namespace {

using Row = std::vector<std::string>;

bool is_separator(char letter) { return letter == ',' || letter == ';' || letter == '\t'; }

// `text` begins with a quote. Inside, two quotes stand for one.
std::string take_quoted(std::string_view& text, const TextFile& file) {
  std::string name;
  while (text.starts_with('"')) {
    const std::size_t close = text.find('"', 1);
    if (close == std::string_view::npos) file.fail("a quote is not closed");
    name += text.substr(1, close - 1);
    text.remove_prefix(close + 1);
    if (text.starts_with('"')) name += '"';
  }
  return std::string(trimmed(name));
}

// The line up to its comment, and whether it has a separator other than spaces.
std::pair<std::string_view, bool> scan(std::string_view line, const TextFile& file) {
  bool quoted = false;
  bool separated = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"') quoted = !quoted;
    if (quoted) continue;
    if (line[at] == '#' && (at == 0 || is_space(line[at - 1]))) {
      const std::string_view comment = line.substr(at);
      if (separated && line[at - 1] == ' ' && comment.size() > 1 && !is_space(comment[1])) {
        file.fail(
            excerpt(comment) +
            " could be a comment or part of a name; quote the name, or put a space after '#'");
      }
      return scan(trimmed(line.substr(0, at)), file);
    }
    separated = separated || is_separator(line[at]);
  }
  return {line, separated};
}

// Stops after a third name, which is one too many, and leaves out empty cells. Returns whether more
// than spaces separate the names.
bool split(std::string_view line, Row& row, const TextFile& file) {
  row.clear();
  if (line.starts_with('%') || line.starts_with("//")) return false;
  auto [rest, separated] = scan(line, file);
  bool (*const ends_name)(char) = separated ? is_separator : is_space;
  while (row.size() < 3 && !(rest = trimmed(rest)).empty()) {
    std::string name;
    if (rest.starts_with('"')) {
      name = take_quoted(rest, file);
    } else {
      const std::size_t length = std::ranges::find_if(rest, ends_name) - rest.begin();
      name = trimmed(rest.substr(0, length));
      rest.remove_prefix(std::min(length + 1, rest.size()));
    }
    if (!name.empty()) row.push_back(std::move(name));
  }
  if (row.size() == 3 && row.back().starts_with('{')) row.pop_back();  // NetworkX's attributes
  return separated;
}

Vertex vertex_named(const std::string& name, Names& names, const TextFile& file) {
  const Vertex known = names.size();
  const Vertex vertex = names.add(name);
  if (vertex < known) return vertex;
  if (const auto fault = fault_in_name(name)) file.fail(*fault);
  if (vertex >= Graph::kMostVertices) file.fail(too_many_vertices());
  return vertex;
}

}  // namespace

Graph read_edge_list(TextFile& file) {
  Names names;
  std::vector<Edge> edges;
  EdgeListReading reading;
  Row row;
  while (const auto line = file.next_line()) {
    const bool separated = split(*line, row, file);
    if (row.empty()) continue;
    if (row.size() != 2) {
      file.fail(absl::StrCat(
          "an edge list has two vertices on each line, not ", excerpt(*line),
          row.size() == 1
              ? "; a title needs a '#', and a vertex with no edge goes in the config's 'vertices'"
              : "; leave out other columns, and put quotes round a name with spaces or commas"));
    }
    std::optional<EdgeListReading::Heading>& heading = reading.skipped;
    if (edges.empty() && !heading && is_known_heading(row[0], row[1])) {
      heading = {row[0], row[1], file.line()};
    }
    // It comes again where files were joined.
    if (heading && row[0] == heading->first && row[1] == heading->second) continue;
    if (row[0] == row[1]) {
      file.fail(
          absl::StrCat("the edge from vertex ", excerpt(row[0]), " to itself is a self-loop"));
    }
    if (edges.size() == Graph::kMostEdges) file.fail(too_many_edges());
    const Vertex known = names.size();
    const Vertex first = vertex_named(row[0], names, file);
    edges.emplace_back(first, vertex_named(row[1], names, file));
    if (names.size() == known + 2) reading.openings.push_back({first, file.line(), separated});
    reading.any_separated = reading.any_separated || separated;
  }
  if (edges.empty()) file.fail("the file holds no edges");
  reading.edge_lines = edges.size();
  Graph graph(std::move(names), edges);
  refuse_other_readings(graph, std::move(reading), file);
  return graph;
}

}  // namespace geodesic
