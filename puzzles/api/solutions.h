#pragma once

#include <absl/functional/function_ref.h>

#include <optional>
#include <set>

#include "engine/analysis/shortest_paths.h"
#include "puzzles/api/load.h"

namespace geodesic {

// All the shortest solutions of a puzzle. Everything here throws LimitReached at a limit.
class Solutions {
 public:
  // `one` is proven shortest. The others must outlive this object. Its work is added to `cost`, if
  // that is given.
  Solutions(const LoadedPuzzle& loaded, const Solution& one, Runtime& runtime, Cost* cost = nullptr)
      : puzzle_(*loaded.puzzle),
        length_(one.outcome.length),
        problem_(std::make_shared<Problem>(puzzle_.problem())),
        paths_(*problem_, one.outcome, runtime, cost) {}

  Integer count() const { return paths_.count(); }

  std::vector<Move> first_moves() const {
    std::vector<Move> moves;
    for (const State& step : paths_.first_steps()) {
      Move& move = moves.emplace_back(puzzle_.move_between(problem_->start, step));
      if (move.piece.empty()) move.piece = puzzle_.referee()->piece_on(move.from);
    }
    return puzzle_.piece_kind().style == MoveStyle::named ? with_the_same_effects(moves) : moves;
  }

  // In a fixed order, until `visit` returns false.
  void for_each(absl::FunctionRef<bool(const MoveStream&)> visit) const {
    paths_.for_each(
        [&](const Path& path) { return visit(refereed_moves(puzzle_, path, length_)); });
  }

 private:
  // Several named moves may lead to one state.
  std::vector<Move> with_the_same_effects(const std::vector<Move>& moves) const {
    const auto after = [&](const Move& move) {
      const std::unique_ptr<Referee> referee = puzzle_.referee();
      return referee->play(move) ? std::nullopt : std::optional(referee->position());
    };
    std::set<std::optional<std::string>> reached;
    for (const Move& move : moves) reached.insert(after(move));
    std::vector<Move> all = puzzle_.referee()->candidates();
    std::erase_if(all, [&](const Move& move) { return !reached.contains(after(move)); });
    return all;
  }

  const Puzzle& puzzle_;
  Integer length_;
  std::shared_ptr<const Problem> problem_;
  ShortestPaths paths_;
};

}  // namespace geodesic
