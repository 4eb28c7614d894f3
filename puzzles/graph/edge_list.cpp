#include "puzzles/graph/edge_list.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <array>

namespace geodesic {
namespace {

using Row = std::vector<std::string>;

bool is_separator(char letter) { return letter == ',' || letter == ';' || letter == '\t'; }

bool is_number(const std::string& name) { return std::ranges::all_of(name, absl::ascii_isdigit); }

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
std::pair<std::string_view, bool> scan(std::string_view line) {
  bool quoted = false;
  bool separated = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"') quoted = !quoted;
    if (quoted) continue;
    if (line[at] == '#' && (at == 0 || is_space(line[at - 1])))
      return scan(trimmed(line.substr(0, at)));
    separated = separated || is_separator(line[at]);
  }
  return {line, separated};
}

// Stops after a third name, which is one too many. Empty cells are left out.
void split(std::string_view line, Row& row, const TextFile& file) {
  row.clear();
  if (line.starts_with('%') || line.starts_with("//")) return;
  auto [rest, separated] = scan(line);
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
}

bool is_heading(const Row& row) {
  constexpr std::array kHeadings{"source target", "from to", "src dst", "node1 node2",
                                 "vertex1 vertex2"};
  const std::string first = absl::AsciiStrToLower(row[0]);
  const std::string second = absl::AsciiStrToLower(row[1]);
  return std::ranges::any_of(kHeadings, [&](const char* heading) {
    return heading == first + ' ' + second || heading == second + ' ' + first;
  });
}

Vertex vertex_named(const std::string& name, Names& names, const TextFile& file) {
  if (std::ranges::any_of(name, absl::ascii_iscntrl)) {
    file.fail("a name cannot hold a control character: " + excerpt(name));
  }
  const Vertex vertex = names.add(name);
  if (vertex >= Graph::kMostVertices) file.fail(too_many_vertices());
  return vertex;
}

// A heading read as an edge would add vertices, and a jumping token could use them.
bool first_edge_may_be_heading(const Names& names, const std::vector<Edge>& edges) {
  if (edges.size() < 2) return false;
  const auto after_first = names.all().begin() + 2;
  if (!std::all_of(after_first, names.all().end(), is_number)) return false;
  if (is_number(names[0]) && is_number(names[1])) {
    // As counts of vertices and edges, they would have to cover what follows.
    return names[1] == std::to_string(edges.size() - 1) &&
           std::all_of(after_first, names.all().end(), [&](const auto& name) {
             return std::pair(name.size(), name) < std::pair(names[0].size(), names[0]);
           });
  }
  return !is_number(names[0]) && !is_number(names[1]) &&
         std::none_of(edges.begin() + 1, edges.end(),
                      [](const Edge& edge) { return std::min(edge.first, edge.second) < 2; });
}

}  // namespace

Graph read_edge_list(TextFile& file) {
  Names names;
  std::vector<Edge> edges;
  std::uint64_t first_line = 0;
  Row row;
  while (const auto line = file.next_line()) {
    split(*line, row, file);
    if (row.empty()) continue;
    if (row.size() != 2) {
      file.fail(absl::StrCat(
          "an edge list has two vertices on each line, not ", excerpt(*line),
          row.size() == 1
              ? "; a title needs a '#', and a vertex with no edge goes in the config's 'vertices'"
              : ""));
    }
    if (edges.empty() && is_heading(row)) continue;
    if (edges.empty()) first_line = file.line();
    if (row[0] == row[1]) {
      file.fail("the edge from vertex " + excerpt(row[0]) + " to itself is a self-loop");
    }
    if (edges.size() == Graph::kMostEdges) file.fail(too_many_edges());
    const Vertex first = vertex_named(row[0], names, file);
    edges.emplace_back(first, vertex_named(row[1], names, file));
  }
  if (edges.empty()) file.fail("the file holds no edges");
  if (first_edge_may_be_heading(names, edges)) {
    file.fail_at(first_line, excerpt(names[0] + ' ' + names[1]) +
                                 " could be a heading or an edge; put '#' before a heading, or "
                                 "move an edge further down");
  }
  return {std::move(names), edges};
}

}  // namespace geodesic
