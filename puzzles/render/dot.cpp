#include "puzzles/render/picture.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>

#include "engine/breadth_first/hashed/hashed_sweep.h"
#include "engine/model/errors.h"
#include "puzzles/render/svg.h"
#include "puzzles/scene/scene.h"

namespace geodesic {
namespace {

constexpr GraphSize kLargest{.states = 10'000, .moves = 200'000};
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
  if (!move.name.empty()) return move.name;
  if (move.from.empty() || move.to.empty()) return "± " + move.from + move.to;
  return move.from + (undirected ? " ↔ " : " → ") + move.to;
}

struct StateGraph {
  StateGraph(std::vector<State> nearest_first, const Domain& domain)
      : states(std::move(nearest_first)), parents(states.size(), UINT32_MAX) {
    std::map<State, std::uint32_t> numbers;
    for (const State& state : states) numbers.emplace(state, numbers.size());
    parents.front() = 0;
    for (std::uint32_t from = 0; from < states.size(); ++from) {
      for (const State& child : domain.neighbours(states[from], Direction::forward)) {
        std::uint32_t& parent = parents[moves.emplace_back(from, numbers.at(child)).second];
        parent = std::min(parent, from);
      }
    }
  }

  std::vector<State> states;
  std::vector<std::uint32_t> parents;  // on a shortest way from the start, which is state 0
  std::vector<std::pair<std::uint32_t, std::uint32_t>> moves;
};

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
  const Problem problem = puzzle.problem_with_every_goal();
  const std::size_t variables = problem.domain->layout().variables();
  check_drawable(variables, kMostVariables, "vertices, disks or cells");
  std::optional<std::vector<State>> states = reachable_states(problem, kLargest, runtime);
  if (!states) {
    throw InputError(absl::StrCat("too large for a state graph: the limit is ", kLargest.states,
                                  " states and ", kLargest.moves, " moves"));
  }
  const StateGraph graph(std::move(*states), *problem.domain);
  const std::vector<bool> on_path = on_shortest_path(graph, problem);
  const bool undirected = problem.domain->reversible();

  std::string dot =
      absl::StrCat(undirected ? "graph" : "digraph", " states {\n  label=\"", in_label(title), R"(";
  graph [fontname=Helvetica, labelloc=t, overlap=false, sep="+18", outputorder=edgesfirst];
  node [fontname=Helvetica, shape=box, style="rounded,filled", fillcolor="#f7f4ed", height=0.3];
  edge [fontname=Helvetica, fontsize=9, fontcolor="#6b6558", color="#a9a294", len=1.5];
)");
  for (std::size_t index = 0; index < graph.states.size(); ++index) {
    const State& state = graph.states[index];
    absl::StrAppend(&dot, "  ", index, " [label=\"", label_of(puzzle.describe(state)), "\"",
                    index == 0 ? R"(, fillcolor="#f7d84b")" : "",
                    problem.reaches_goal_at(state) ? R"(, peripheries=2, color="#1d7a4c")" : "",
                    "];\n");
  }
  for (const auto& [from, to] : graph.moves) {
    if (undirected && from > to) continue;
    const Move move = puzzle.move_between(graph.states[from], graph.states[to]);
    const bool bold = to != 0 && on_path[to] && graph.parents[to] == from;
    absl::StrAppend(&dot, "  ", from, undirected ? " -- " : " -> ", to, " [label=\"",
                    in_label(label_of(move, undirected)), "\"",
                    bold ? R"(, penwidth=3, color="#1f5fbf")" : "", "];\n");
  }
  return dot + "}\n";
}

std::optional<std::vector<State>> reachable_states(const Problem& problem, GraphSize most,
                                                   Runtime& runtime) {
  std::atomic<std::size_t> moves = 0;
  const auto is_within = [&](StateView, std::uint64_t, int) { return ++moves <= most.moves; };
  Cost cost;
  Layers layers = traverse(*problem.domain, {only(problem.start), Direction::forward, is_within},
                           runtime, cost);
  std::vector<State> states;
  Reservation memory(runtime.memory());
  std::mutex mutex;
  do {
    const std::size_t before = states.size();
    if (before + layers.size > most.states) return std::nullopt;
    memory.resize((before + layers.size) *
                  (2 * sizeof(State) + problem.start.size() * sizeof(Word)));
    layers.sweep->visit_front([&](StateView state) {
      const std::lock_guard lock(mutex);
      states.push_back(to_state(state));
    });
    std::sort(states.begin() + before, states.end(), state_less);
  } while (layers.advance());
  return moves <= most.moves ? std::optional(std::move(states)) : std::nullopt;
}

}  // namespace geodesic
