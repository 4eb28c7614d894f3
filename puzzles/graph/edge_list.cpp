#include "puzzles/graph/edge_list.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "engine/core/input_error.h"
#include "puzzles/text/name.h"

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

bool is_heading(const Row& row) {
  constexpr std::array kHeadings{"source target", "from to", "src dst", "node1 node2",
                                 "vertex1 vertex2"};
  const std::string first = absl::AsciiStrToLower(row[0]);
  const std::string second = absl::AsciiStrToLower(row[1]);
  return std::ranges::any_of(kHeadings, [&](const char* heading) {
    return heading == first + ' ' + second || heading == second + ' ' + first;
  });
}

// Headings that may as well be an edge, so that they are never just skipped.
bool may_be_heading(const Row& row) {
  constexpr std::array kPairs{"u v", "i j", "x y", "v1 v2", "n1 n2"};
  const std::string pair = absl::AsciiStrToLower(absl::StrCat(row[0], " ", row[1]));
  return std::ranges::count(kPairs, pair) != 0;
}

Vertex vertex_named(const std::string& name, Names& names, const TextFile& file) {
  const Vertex known = names.size();
  const Vertex vertex = names.add(name);
  if (vertex < known) return vertex;
  if (const auto fault = fault_in_name(name)) file.fail(*fault);
  if (vertex >= Graph::kMostVertices) file.fail(too_many_vertices());
  return vertex;
}

// A line that is the first to name both its vertices, `first` and `first` + 1.
struct Opening {
  Vertex first;
  std::uint64_t line;
  bool separated;
};

// Whether the first line could be the counts of vertices and edges, which cover what follows.
bool may_be_counts(const Names& names, std::size_t lines) {
  return lines > 1 && is_number(names[0]) && names[1] == std::to_string(lines - 1) &&
         std::all_of(names.all().begin() + 2, names.all().end(), [&](const std::string& name) {
           return is_number(name) &&
                  std::pair(name.size(), name) < std::pair(names[0].size(), names[0]);
         });
}

// A heading or a title that is read as an edge adds vertices, which a jumping token could use. Such
// an edge touches no other, and is unlike the rest in some way.
void refuse_doubtful_edges(const Graph& graph, std::vector<Opening> openings, std::size_t lines,
                           bool any_separated, const TextFile& file) {
  const Names& names = graph.names();
  const auto refuse = [&](const Opening& edge, const char* doubt) {
    file.fail_at(edge.line, excerpt(names[edge.first] + ' ' + names[edge.first + 1]) + doubt);
  };
  constexpr const char* kHeading =
      " could be a heading or an edge; put '#' before a heading, or move an edge further down";
  if (may_be_counts(names, lines)) refuse(openings.front(), kHeading);

  std::erase_if(openings, [&](const Opening& edge) {
    return graph.neighbours(edge.first).size() > 1 || graph.neighbours(edge.first + 1).size() > 1;
  });
  const auto later_names = std::span(names.all()).subspan(2);
  for (const Opening& edge : openings) {
    if (is_number(names[edge.first]) || !any_separated || edge.separated) continue;
    refuse(edge,
           " could be a title, one name or an edge; put '#' before a title, a vertex with "
           "no edge in the config's 'vertices', or a comma in an edge");
  }
  const auto is_named = [&](const Opening& edge) { return !is_number(names[edge.first]); };
  for (const Opening& edge : openings) {
    const Row row{names[edge.first], names[edge.first + 1]};
    if (is_heading(row)) refuse(edge, kHeading);
    if (edge.first != 0 || graph.edges() == 1) continue;
    const bool numbers_columns =
        row == Row{"0", "1"} && std::ranges::none_of(later_names, is_number);
    const bool names_columns =
        !is_number(row[0]) && !is_number(row[1]) &&
        (may_be_heading(row) || std::ranges::all_of(later_names, is_number) ||
         (edge.separated && std::ranges::count_if(openings, is_named) == 1));
    if (numbers_columns || names_columns) refuse(edge, kHeading);
  }
}

// Spreadsheets and data frames may write a column of whole numbers as 1.0 or 1.00E+00.
void refuse_numbers_spelt_twice(const Names& names, const TextFile& file) {
  for (const std::string& name : names.all()) {
    double number = 0;
    if (name.find_first_of(".+") == std::string::npos || !absl::SimpleAtod(name, &number)) continue;
    const std::string plain = absl::StrFormat("%.17g", number);
    if (plain == name || !is_number(plain) || !names.find(plain)) continue;
    throw InputError(absl::StrCat(file.name(), ": ", excerpt(name), " and ", excerpt(plain),
                                  " could be one vertex or two; write each number in one way"));
  }
}

}  // namespace

Graph read_edge_list(TextFile& file) {
  Names names;
  std::vector<Edge> edges;
  std::vector<Opening> openings;
  bool any_separated = false;
  Row heading;  // which comes again where files were joined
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
    if (edges.empty() && is_heading(row)) heading = row;
    if (row == heading) continue;
    if (row[0] == row[1]) {
      file.fail(
          absl::StrCat("the edge from vertex ", excerpt(row[0]), " to itself is a self-loop"));
    }
    if (edges.size() == Graph::kMostEdges) file.fail(too_many_edges());
    const Vertex known = names.size();
    const Vertex first = vertex_named(row[0], names, file);
    edges.emplace_back(first, vertex_named(row[1], names, file));
    if (names.size() == known + 2) openings.push_back({first, file.line(), separated});
    any_separated = any_separated || separated;
  }
  if (edges.empty()) file.fail("the file holds no edges");
  refuse_numbers_spelt_twice(names, file);
  Graph graph(std::move(names), edges);
  refuse_doubtful_edges(graph, std::move(openings), edges.size(), any_separated, file);
  return graph;
}

}  // namespace geodesic
