#include "puzzles/model/puzzle.h"

#include <stdexcept>
#include <utility>

#include "engine/model/errors.h"
#include "engine/plan/planner.h"
#include "puzzles/scene/scene.h"

namespace geodesic {

std::string Referee::position() const {
  throw InputError("this kind of puzzle has no certificates");
}

void Referee::for_each_next(const std::function<void(const Referee&)>& visit) const {
  std::unique_ptr<Referee> next = copy();
  for (const Move& move : candidates()) {
    if (!next->play(move)) visit(*std::exchange(next, copy()));
  }
}

Scene Puzzle::scene(const Runtime& /*runtime*/) const {
  throw InputError("this kind of puzzle has no picture; its states can still be drawn as .dot");
}

Solution Puzzle::solve(const Request& request, Runtime& runtime) const {
  const auto asked = std::make_shared<const Problem>(problem());
  Solution solution{geodesic::solve(*asked, request, runtime), nullptr};
  Outcome& outcome = solution.outcome;
  if (asked->facts().closed_form && outcome.optimal) {
    const auto form = asked->facts().closed_form(asked->start, *asked->goal, runtime);
    solution.is_known_unique = form && form->paths.size() == 1;
  }
  if (!outcome.path) return solution;

  // A path needs its problem alive.
  outcome.path = [asked, path = std::move(outcome.path)](const auto& visit) { path(visit); };
  solution.moves = refereed_moves(*this, outcome.path, outcome.length,
                                  has_move_of() ? outcome.changes : nullptr);
  return solution;
}

MoveStream refereed_moves(const Puzzle& puzzle, Path path, const Integer& length,
                          ChangeStream changes) {
  return [&puzzle, path = std::move(path), length,
          changes = std::move(changes)](const std::function<void(const Move&)>& visit) {
    const std::unique_ptr<Referee> judge = puzzle.referee();
    std::uint64_t played = 0;
    const auto play = [&](Move move) {
      if (move.piece.empty()) move.piece = judge->piece_on(move.from);
      if (const auto objection = judge->play(move)) {
        throw std::logic_error("the solution found has an illegal move: " + *objection);
      }
      ++played;
      visit(move);
    };
    State before;
    if (changes) {
      changes([&](Changes move) { play(puzzle.move_of(move)); });
    } else {
      path([&](StateView after) {
        if (!before.empty()) play(puzzle.move_between(before, after));
        before.assign(after.begin(), after.end());
      });
    }
    if (!judge->at_goal()) throw std::logic_error("the solution found does not reach the goal");
    if (played != length) throw std::logic_error("the solution found is not of the stated length");
  };
}

}  // namespace geodesic
