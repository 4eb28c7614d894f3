#include "puzzles/moves.h"

#include <stdexcept>
#include <utility>

namespace geodesic {

MoveStream moves_along(const Puzzle& puzzle, Path path) {
  return [&puzzle, path = std::move(path)](const std::function<void(const Move&)>& visit) {
    State before;
    path([&](StateView after) {
      if (!before.empty()) visit(puzzle.move_between(before, after));
      before.assign(after.begin(), after.end());
    });
  };
}

MoveStream refereed(const Puzzle& puzzle, MoveStream moves, const Integer& length) {
  return
      [&puzzle, moves = std::move(moves), length](const std::function<void(const Move&)>& visit) {
        const std::unique_ptr<Referee> judge = puzzle.referee();
        std::uint64_t played = 0;
        moves([&](const Move& move) {
          if (const auto objection = judge->play(move)) {
            throw std::logic_error("the solution found has an illegal move: " + *objection);
          }
          ++played;
          visit(move);
        });
        if (!judge->at_goal()) throw std::logic_error("the solution found does not reach the goal");
        if (played != length)
          throw std::logic_error("the solution found is not of the stated length");
      };
}

}  // namespace geodesic
