#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include <charconv>
#include <limits>

#include "puzzles/input/graphs/formats.h"
#include "puzzles/input/graphs/graph_file.h"
#include "puzzles/input/text/text.h"

namespace geodesic {
namespace {

constexpr const char* kHeaderForm = "'p edge VERTICES EDGES'";

// A vertex's weight, the dimension, a vertex's place, a generator's parameter: moves need none.
constexpr std::string_view kIgnoredKinds = "ndvx";

// A number that does not fit is the largest that does, which is past every limit.
std::optional<std::uint64_t> whole_number(std::string_view word) {
  std::uint64_t number = std::numeric_limits<std::uint64_t>::max();
  const char* const end = word.data() + word.size();
  if (word.empty() || std::from_chars(word.data(), end, number).ptr != end) return std::nullopt;
  return number;
}

struct Header {
  Vertex vertices;
  std::uint64_t edges;
  std::uint64_t line;
};

Header parse_header(std::string_view rest, const TextFile& file) {
  std::string_view word = take_word(rest);
  const std::string problem = absl::AsciiStrToLower(std::string(word));
  if (problem == "edge" || problem == "edges" || problem == "col" || problem == "clq") {
    word = take_word(rest);
  }
  const auto vertices = whole_number(word);
  const auto edges = whole_number(take_word(rest));
  if (!vertices || !edges || !rest.empty()) {
    file.fail(absl::StrCat("the header must be ", kHeaderForm, " or 'p VERTICES EDGES'"));
  }
  if (*vertices == 0) file.fail("the graph has no vertices");
  if (*vertices > Graph::kMostVertices) file.fail(too_many_vertices());
  if (*edges > Graph::kMostEdges) file.fail(too_many_edges());
  return {static_cast<Vertex>(*vertices), *edges, file.line()};
}

Edge parse_edge(std::string_view rest, Vertex vertices, const TextFile& file) {
  const std::string_view first = take_word(rest);
  const std::string_view second = take_word(rest);
  if (second.empty()) file.fail("an edge needs two vertices, as in 'e 1 2'; is the file cut off?");
  const Edge edge{parse_vertex(first, vertices, file), parse_vertex(second, vertices, file)};
  if (!rest.empty())
    file.fail("an edge has two vertices, but more follows: " + excerpt(trimmed(rest)));
  if (edge.first == edge.second) {
    file.fail(absl::StrCat("the edge from vertex ", edge.first + 1, " to itself is a self-loop"));
  }
  return edge;
}

// Where edges are listed twice, some headers count the lines and others the edges.
void check_count(const Header& header, std::size_t lines, std::size_t edges, const TextFile& file) {
  if (header.edges == lines || header.edges == edges) return;
  file.fail_at(header.line,
               absl::StrCat("the header's edge count is ", header.edges, ", but the file lists ",
                            lines, lines == edges ? "" : absl::StrCat(" (", edges, " distinct)"),
                            header.edges > edges ? "; is it cut off?" : ""));
}

}  // namespace

char take_line_kind(std::string_view& line) {
  const std::string_view word = take_word(line);
  if (word.empty()) return 0;
  const char letter = absl::ascii_tolower(word.front());
  if (letter == 'c' || letter == '#' || letter == '%') return 'c';
  return word.size() == 1 ? letter : '\0';
}

Vertex parse_vertex(std::string_view word, Vertex vertices, const TextFile& file) {
  const auto number = whole_number(word);
  if (!number) file.fail("expected a vertex's number, not " + excerpt(word));
  if (*number == 0) {
    file.fail("there is no vertex 0: the file seems to count from 0, and DIMACS counts from 1");
  }
  if (*number > vertices) {
    file.fail(absl::StrCat("there is no vertex ", excerpt(word),
                           ": the graph's header gives vertices 1 to ", vertices));
  }
  return static_cast<Vertex>(*number - 1);
}

Graph read_dimacs(TextFile& file) {
  std::optional<Header> header;
  std::vector<Edge> edges;
  while (const auto line = file.next_line()) {
    std::string_view rest = *line;
    const char kind = take_line_kind(rest);
    if (kind == 'e') {
      if (!header)
        file.fail(absl::StrCat("the header ", kHeaderForm, " is missing before the edges"));
      if (edges.size() == Graph::kMostEdges) file.fail(too_many_edges());
      edges.push_back(parse_edge(rest, header->vertices, file));
    } else if (kind == 'p') {
      if (header) file.fail(absl::StrCat("a second header; the first is on line ", header->line));
      header = parse_header(rest, file);
    } else if (kind == 's' || kind == 't') {
      file.fail("this line gives tokens, but a graph is expected: GRAPH.col, then TOKENS.dat");
    } else if (kind != 'c' &&
               (rest.empty() || kIgnoredKinds.find(kind) == std::string_view::npos)) {
      file.fail("expected a DIMACS line, such as 'p edge 4 3' or 'e 1 2', not " + excerpt(*line));
    }
  }
  if (!header) file.fail(absl::StrCat("the header ", kHeaderForm, " is missing"));
  // A file that is cut off is refused before its vertices are made.
  if (header->edges > edges.size()) check_count(*header, edges.size(), edges.size(), file);
  Graph graph(Names::numbered(1, header->vertices), edges);
  check_count(*header, edges.size(), graph.edges(), file);
  return graph;
}

bool has_dimacs_extension(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  return extension == ".col" || extension == ".clq" || extension == ".dimacs";
}

}  // namespace geodesic
