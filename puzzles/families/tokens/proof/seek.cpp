#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "puzzles/families/tokens/proof/proofs.h"
#include "puzzles/families/tokens/reduce/reduce.h"

namespace geodesic {
namespace {

// Two moves of one coin in a row are no better than one. So the last two moves of a shortest
// solution are of two coins, which are both where the goal has them. The earlier of these may have
// touched the later, wherever that was, in place of one coin of the goal.
bool allows_two_last_moves(const Tokens& tokens) {
  const Graph& graph = *tokens.graph;
  const std::vector<Vertex> coins = occupied_vertices(tokens.goal);
  std::vector<std::uint32_t> touched(graph.vertices());
  for (const Vertex coin : coins) {
    for (const Vertex neighbour : graph.neighbours(coin)) ++touched[neighbour];
  }
  return std::ranges::any_of(coins, [&](Vertex last) {
    return touched[last] >= tokens.touching && std::ranges::any_of(coins, [&](Vertex earlier) {
             const std::uint32_t lost = graph.joined(earlier, last) ? 1 : 0;
             return earlier != last && touched[earlier] - lost + 1 >= tokens.touching;
           });
  });
}

}  // namespace

std::optional<std::string> seek_proof(const Tokens& tokens, Runtime& runtime) {
  using Proof = std::optional<std::string>;
  std::vector<Tokens> uncrossed = {tokens, reversed(tokens)};
  const auto cross = [&](std::uint64_t most_effort) -> Proof {
    for (const Tokens& direction : std::exchange(uncrossed, {})) {
      const Crossing crossing = try_crossing(direction, most_effort, runtime);
      if (crossing.proof) return crossing.proof;
      if (crossing.is_promising) uncrossed.push_back(direction);
    }
    return std::nullopt;
  };
  const std::function<Proof()> arguments[] = {
      [&] { return cross(10'000'000); },
      [&] { return try_counting(tokens, runtime); },
      [&] { return try_unusable_vertices(tokens, runtime); },
      [&] { return cross(200'000'000); },
      [&] { return cross(3'000'000'000); },
  };
  for (const auto& argument : arguments) {
    try {
      if (Proof proof = argument()) return proof;
    } catch (const LimitReached& reached) {
      if (reached.limit() != Limit::memory) throw;
    }
  }
  return std::nullopt;
}

std::optional<std::string> disprove_by_last_moves(const TokensDomain& domain,
                                                  const Problem& problem) {
  const Tokens& tokens = domain.tokens();
  const auto is_zero = [](std::int64_t spare) { return spare == 0; };
  if (!std::ranges::all_of(tokens.spare_tokens(), is_zero) || allows_two_last_moves(tokens)) {
    return std::nullopt;
  }
  bool is_near = problem.reaches_goal_at(problem.start);
  Children children(domain.words(), [&](StateBatch states) {
    for_each_state(states, domain.words(),
                   [&](StateView state) { is_near |= problem.reaches_goal_at(state); });
  });
  domain.expand(problem.start, Direction::forward, children);
  children.flush();
  if (is_near) return std::nullopt;
  return "one move does not reach the goal, and its coins touch too little for two to end there";
}

}  // namespace geodesic
