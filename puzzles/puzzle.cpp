#include "puzzles/puzzle.h"

#include <utility>

#include "engine/core/input_error.h"
#include "engine/search/search.h"
#include "puzzles/moves.h"
#include "puzzles/render/scene.h"

namespace geodesic {

Scene Puzzle::scene(const Runtime& /*runtime*/) const {
  throw InputError("this kind of puzzle has no picture; its states can still be drawn as .dot");
}

Solution Puzzle::solve(const Request& request, Runtime& runtime) const {
  Solution solution = find_solution(request, runtime);
  if (solution.moves)
    solution.moves = refereed(*this, std::move(solution.moves), solution.outcome.length);
  return solution;
}

Solution Puzzle::find_solution(const Request& request, Runtime& runtime) const {
  const auto searched = std::make_shared<const Problem>(problem());
  Solution solution{geodesic::solve(*searched, request, runtime), nullptr};
  if (!solution.outcome.path) return solution;

  // A path needs its problem alive.
  solution.outcome.path = [searched, path = std::move(solution.outcome.path)](
                              const std::function<void(StateView)>& visit) { path(visit); };
  solution.moves = moves_along(*this, solution.outcome.path);
  return solution;
}

}  // namespace geodesic
