#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

#include "puzzles/families/tokens/proof/proofs.h"
#include "puzzles/families/tokens/reduce/reduce.h"
#include "puzzles/graph/independence.h"

namespace geodesic {
namespace {

constexpr std::uint64_t kMostEffort = 2'000'000'000;

// Unmarks the vertices that a seeded random walk from the position shows to be usable.
void clear_by_walking(const Graph& graph, const std::vector<Colour>& position,
                      std::vector<bool>& suspect, Runtime& runtime) {
  constexpr std::uint64_t kStepsPerElement = 64;

  // The tokens on or beside each vertex. When there is one, their exclusive or is that one.
  std::vector<std::int32_t> blockers(graph.vertices());
  std::vector<Vertex> blocker(graph.vertices());
  std::uint64_t steps = 0;
  const auto change = [&](Vertex token, int by) {
    suspect[token] = false;
    blockers[token] += by;
    blocker[token] ^= token;
    for (const Vertex neighbour : graph.neighbours(token)) {
      blockers[neighbour] += by;
      blocker[neighbour] ^= token;
    }
    steps += graph.neighbours(token).size();
    runtime.spend(2 * graph.neighbours(token).size());
  };
  for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) {
    if (position[vertex] != Tokens::kEmpty) change(vertex, 1);
  }
  std::mt19937 random;
  for (; steps < kStepsPerElement * graph.vertices() + 8 * graph.edges(); ++steps) {
    runtime.spend(15);
    const Vertex vertex = random() % graph.vertices();
    if (blockers[vertex] == 0) suspect[vertex] = false;
    if (blockers[vertex] != 1 || blocker[vertex] == vertex) continue;
    change(blocker[vertex], -1);
    change(vertex, 1);
  }
}

// The nearest to a token that must move come first, since its moves depend on them most directly.
std::vector<Vertex> in_order_of_interest(const Tokens& tokens, const std::vector<bool>& suspect) {
  std::vector<Vertex> order;
  std::vector<bool> seen(suspect.size());
  const auto add = [&](Vertex vertex) {
    if (!seen[vertex]) order.push_back(vertex);
    seen[vertex] = true;
  };
  for (Vertex vertex = 0; vertex < seen.size(); ++vertex) {
    if (tokens.start[vertex] != tokens.goal[vertex]) add(vertex);
  }
  for (std::size_t at = 0; at < order.size();) {
    std::ranges::for_each(tokens.graph->neighbours(order[at++]), add);
  }
  for (Vertex vertex = 0; vertex < seen.size(); ++vertex) add(vertex);
  std::erase_if(order, [&](Vertex vertex) { return !suspect[vertex]; });
  return order;
}

bool is_unusable(const Tokens& tokens, Vertex vertex, std::vector<bool> removed, Runtime& runtime) {
  removed[vertex] = true;
  for (const Vertex neighbour : tokens.graph->neighbours(vertex)) removed[neighbour] = true;
  const std::size_t count = tokens.start.size() - std::ranges::count(tokens.start, Tokens::kEmpty);
  return independence_bound(*tokens.graph, removed, runtime) + 1 < count;
}

}  // namespace

std::optional<std::string> try_unusable_vertices(const Tokens& tokens, Runtime& runtime,
                                                 std::vector<Vertex>* found_in_order) {
  const std::uint64_t last_effort = runtime.effort() + kMostEffort;
  std::vector<bool> suspect(tokens.start.size(), true);
  clear_by_walking(*tokens.graph, tokens.start, suspect, runtime);
  clear_by_walking(*tokens.graph, tokens.goal, suspect, runtime);
  const std::vector<Vertex> order = in_order_of_interest(tokens, suspect);

  // There is nothing to gain if even the loss of every suspect would prove nothing.
  if (order.empty() || !reduce(without(tokens, suspect, runtime), runtime).proof)
    return std::nullopt;

  std::vector<bool> unusable(suspect.size());
  std::size_t found = 0;
  std::size_t failures = 0;  // since the last find, which may tighten every other bound
  for (std::size_t at = 0; failures < order.size(); at = (at + 1) % order.size(), ++failures) {
    if (runtime.effort() > last_effort) break;
    const Vertex vertex = order[at];
    if (unusable[vertex] || !is_unusable(tokens, vertex, unusable, runtime)) continue;
    unusable[vertex] = true;
    ++found;
    if (found_in_order != nullptr) found_in_order->push_back(vertex);
    failures = 0;
    if (const auto proof = reduce(without(tokens, unusable, runtime), runtime).proof) {
      return absl::StrCat("a token on ", tokens.graph->names()[vertex],
                          " would leave no room for all the others, and without ",
                          found == 1 ? "that vertex " : "such vertices ", *proof);
    }
  }
  return std::nullopt;
}

}  // namespace geodesic
