#include "puzzles/puzzle.h"

#include <stdexcept>
#include <utility>

#include "engine/core/input_error.h"
#include "engine/search/search.h"
#include "puzzles/render/scene.h"

namespace geodesic {

Scene Puzzle::scene(const Runtime& /*runtime*/) const {
  throw InputError("this kind of puzzle has no picture; its states can still be drawn as .dot");
}

Solution Puzzle::solve(const Request& request, Runtime& runtime) const {
  Solution solution = find_solution(request, runtime);
  if (!solution.moves) return solution;
  solution.moves = [this, moves = std::move(solution.moves), length = solution.outcome.length](
                       const std::function<void(const Move&)>& visit) {
    const std::unique_ptr<Referee> judge = referee();
    std::uint64_t played = 0;
    moves([&](const Move& move) {
      if (const auto objection = judge->play(move)) {
        throw std::logic_error("the solution found has an illegal move: " + *objection);
      }
      ++played;
      visit(move);
    });
    if (!judge->at_goal()) throw std::logic_error("the solution found does not reach the goal");
    if (played != length) throw std::logic_error("the solution found is not of the stated length");
  };
  return solution;
}

Solution Puzzle::find_solution(const Request& request, Runtime& runtime) const {
  const auto searched = std::make_shared<const Problem>(problem());
  Solution solution{geodesic::solve(*searched, request, runtime), nullptr};
  if (!solution.outcome.path) return solution;

  // A path needs its problem alive.
  solution.outcome.path = [searched, path = std::move(solution.outcome.path)](
                              const std::function<void(StateView)>& visit) { path(visit); };
  solution.moves = [this,
                    path = solution.outcome.path](const std::function<void(const Move&)>& visit) {
    State before;
    path([&](StateView after) {
      if (!before.empty()) visit(move_between(before, after));
      before.assign(after.begin(), after.end());
    });
  };
  return solution;
}

}  // namespace geodesic
