#include <algorithm>
#include <functional>
#include <sstream>

#include "puzzles/api/load.h"
#include "puzzles/families/tokens/config/config.h"
#include "puzzles/input/graphs/graph_file.h"
#include "tests/fuzz/fuzz.h"

// Any bytes, as a graph file of each format and of none. If they hold a form feed, also as the
// .col and .dat files on its two sides.

namespace geodesic::fuzz {
namespace {

// Larger graphs are read, but to compare them would leave little time for anything else.
constexpr Vertex kMostCompared = 2000;

std::optional<Graph> graph_in(const std::string& name, std::string_view text) {
  return unless_refused([&] {
    TextFile file(write_file(scratch_path(name), text));
    return read_graph_file(file);
  });
}

std::string as_dimacs(const Graph& graph) {
  std::ostringstream text;
  write_dimacs(graph, text);
  return text.str();
}

void check_is_simple(const Graph& graph) {
  for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) {
    const auto row = graph.neighbours(vertex);
    require(std::ranges::adjacent_find(row, std::greater_equal()) == row.end(), "rows increase");
    for (const Vertex other : row) {
      require(other != vertex && other < graph.vertices() && graph.joined(other, vertex),
              "an edge joins two vertices both ways");
    }
  }
}

void try_graph(const std::string& name, std::string_view text) {
  const std::optional<Graph> graph = graph_in(name, text);
  if (!graph || graph->vertices() > kMostCompared) return;
  check_is_simple(*graph);
  const std::string dimacs = as_dimacs(*graph);
  const std::optional<Graph> again = graph_in("again.col", dimacs);
  require(again && as_dimacs(*again) == dimacs, "a graph reads as it was written");
  if (text.starts_with("\x1f\x8b")) return;  // gzip
  const std::optional<Graph> saved = graph_in(name, as_saved_on_windows(text));
  require(saved && as_dimacs(*saved) == dimacs && saved->names().all() == graph->names().all(),
          "line ends do not change a graph");
}

std::optional<Tokens> pair_in(std::string_view graph, std::string_view positions) {
  return unless_refused([&] {
    return load_core_pair(write_file(scratch_path("pair.col"), graph),
                          write_file(scratch_path("pair.dat"), positions))
        .tokens.value();
  });
}

void try_pair(std::string_view graph, std::string_view positions) {
  const std::optional<Tokens> tokens = pair_in(graph, positions);
  if (!tokens || tokens->graph->vertices() > kMostCompared) return;
  for (const std::vector<Colour>& position : {tokens->start, tokens->goal}) {
    for (Vertex vertex = 0; vertex < position.size(); ++vertex) {
      for (const Vertex other : tokens->graph->neighbours(vertex)) {
        require(position[vertex] == Tokens::kEmpty || position[other] == Tokens::kEmpty,
                "no two tokens are neighbours");
      }
    }
  }
  std::ostringstream written;
  write_positions(*tokens, written);
  const std::optional<Tokens> again = pair_in(as_dimacs(*tokens->graph), written.str());
  require(again && again->start == tokens->start && again->goal == tokens->goal,
          "a pair reads as it was written");
}

}  // namespace

void try_input(std::string_view input) {
  if (const std::size_t at = input.find('\f'); at != std::string_view::npos) {
    try_pair(input.substr(0, at), input.substr(at + 1));
  }
  for (const char* name : {"graph.col", "graph.g6", "graph.csv", "graph.tsv", "graph"})
    try_graph(name, input);
}

}  // namespace geodesic::fuzz
