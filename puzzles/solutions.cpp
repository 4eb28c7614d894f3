#include "puzzles/solutions.h"

#include "puzzles/moves.h"
#include "puzzles/tokens/count.h"

namespace geodesic {

Solutions::Solutions(const LoadedPuzzle& loaded, const Solution& one, Runtime& runtime, Cost* cost)
    : loaded_(loaded),
      one_(one),
      runtime_(runtime),
      cost_(cost),
      problem_(loaded.puzzle->problem()) {
  check_is_shortest(one.outcome);
}

Integer Solutions::count() {
  if (one_.is_known_unique || one_.outcome.length == 0) return 1;
  if (loaded_.tokens) {
    if (const auto count = count_by_components(*loaded_.tokens, runtime_, cost_)) return *count;
  }
  return paths().count();
}

void Solutions::for_each(absl::FunctionRef<bool(const MoveStream&)> visit) {
  if (one_.is_known_unique) {
    visit(one_.moves);
    return;
  }
  const Puzzle& puzzle = *loaded_.puzzle;
  paths().for_each([&](const Path& path) {
    return visit(refereed(puzzle, moves_along(puzzle, path), one_.outcome.length));
  });
}

const ShortestPaths& Solutions::paths() {
  if (!paths_) paths_.emplace(problem_, one_.outcome, runtime_, cost_);
  return *paths_;
}

}  // namespace geodesic
