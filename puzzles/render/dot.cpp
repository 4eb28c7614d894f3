#include "puzzles/render/dot.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/core/input_error.h"
#include "puzzles/render/scene.h"
#include "puzzles/render/state_graph.h"
#include "puzzles/render/svg.h"

namespace geodesic {
namespace {

constexpr StateGraph::Size kLargest{.states = 10'000, .moves = 200'000};
constexpr std::size_t kMostVariables = 1000;

// Graphviz reads backslashes and HTML entities in a label.
std::string in_label(const std::string& text) {
  return absl::StrReplaceAll(printable(text), {{"\\", "\\\\"}, {"\"", "\\\""}, {"&", "&amp;"}});
}

// A list is a line, and a table or a list of lists is several.
std::string label_of(const nlohmann::json& state) {
  if (state.is_string()) return in_label(state);
  if (state.is_primitive()) return state.dump();
  std::vector<std::string> parts;
  for (const auto& item : state.items()) {
    parts.push_back((state.is_object() ? in_label(item.key()) + ": " : "") +
                    label_of(item.value()));
  }
  return absl::StrJoin(parts, !state.empty() && state.front().is_structured() ? "\\n" : " ");
}

std::string label_of(const Move& move, bool undirected) {
  if (move.from.empty() || move.to.empty()) return "± " + move.from + move.to;
  return move.from + (undirected ? " ↔ " : " → ") + move.to;
}

std::vector<bool> on_shortest_path(const StateGraph& graph, const Problem& problem) {
  std::vector<bool> on_path(graph.states.size());
  const auto goal = std::ranges::find_if(
      graph.states, [&](const State& state) { return problem.reaches_goal_at(state); });
  if (goal == graph.states.end()) return on_path;
  for (std::size_t at = goal - graph.states.begin(); !on_path[at]; at = graph.parents[at]) {
    on_path[at] = true;
  }
  return on_path;
}

}  // namespace

std::string draw_state_graph(const Puzzle& puzzle, const std::string& title, Runtime& runtime) {
  const Problem problem = puzzle.problem();
  const std::size_t variables = problem.domain->layout().variables();
  check_drawable(variables, kMostVariables, "vertices, disks or cells");
  const std::optional<StateGraph> graph = reachable_graph(problem, kLargest, runtime);
  if (!graph) {
    throw InputError(absl::StrCat("too large for a state graph: the limit is ", kLargest.states,
                                  " states and ", kLargest.moves, " moves"));
  }
  const std::vector<bool> on_path = on_shortest_path(*graph, problem);
  const bool undirected = problem.domain->reversible();

  std::string dot =
      absl::StrCat(undirected ? "graph" : "digraph", " states {\n  label=\"", in_label(title), R"(";
  graph [fontname=Helvetica, labelloc=t, overlap=false, sep="+18", outputorder=edgesfirst];
  node [fontname=Helvetica, shape=box, style="rounded,filled", fillcolor="#f7f4ed", height=0.3];
  edge [fontname=Helvetica, fontsize=9, fontcolor="#6b6558", color="#a9a294", len=1.5];
)");
  for (std::size_t index = 0; index < graph->states.size(); ++index) {
    const State& state = graph->states[index];
    absl::StrAppend(&dot, "  ", index, " [label=\"", label_of(puzzle.describe(state)), "\"",
                    index == 0 ? R"(, fillcolor="#f7d84b")" : "",
                    problem.reaches_goal_at(state) ? R"(, peripheries=2, color="#1d7a4c")" : "",
                    "];\n");
  }
  for (const auto& [from, to] : graph->moves) {
    if (undirected && from > to) continue;
    const Move move = puzzle.move_between(graph->states[from], graph->states[to]);
    const bool bold = to != 0 && on_path[to] && graph->parents[to] == from;
    absl::StrAppend(&dot, "  ", from, undirected ? " -- " : " -> ", to, " [label=\"",
                    in_label(label_of(move, undirected)), "\"",
                    bold ? R"(, penwidth=3, color="#1f5fbf")" : "", "];\n");
  }
  return dot + "}\n";
}

}  // namespace geodesic
