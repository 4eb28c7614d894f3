#include <algorithm>

#include "puzzles/families/tokens/proof/proofs.h"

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
