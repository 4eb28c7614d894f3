#include "puzzles/tokens/count.h"

#include "engine/count/shortest_paths.h"
#include "puzzles/tokens/puzzle.h"
#include "puzzles/tokens/reduce/split.h"

namespace geodesic {

std::optional<Integer> count_by_components(const Tokens& tokens, Runtime& runtime, Cost* cost) {
  if (tokens.rule != Tokens::Rule::slide) return std::nullopt;
  std::vector<Tokens> parts = split(tokens, components(*tokens.graph), runtime);
  if (parts.size() == 1) return std::nullopt;
  std::erase_if(parts, [](const Tokens& part) { return part.start == part.goal; });

  Integer count = 1;
  Integer moves = 0;
  for (const Tokens& part : parts) {
    const std::unique_ptr<Puzzle> puzzle = make_puzzle(part);
    const Outcome solved = puzzle->solve({.path = false}, runtime).outcome;
    if (cost != nullptr) *cost += solved.cost;
    if (!solved.optimal) throw LimitReached(solved.limit.value());
    const Problem problem = puzzle->problem();
    count *= ShortestPaths(problem, solved, runtime, cost).count();

    moves += solved.length;
    const Integer fewer = std::min<Integer>(solved.length, moves - solved.length);
    for (Integer chosen = 0; chosen < fewer; ++chosen) {  // times a binomial coefficient
      runtime.poll();
      count = count * (moves - chosen) / (chosen + 1);
    }
  }
  return count;
}

}  // namespace geodesic
