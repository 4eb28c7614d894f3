#include "puzzles/generate/boards/tidy.h"

namespace geodesic::boards {

bool remove_idle_edges(SmallPuzzle& puzzle, const Spec& spec, Evaluator& evaluator) {
  SmallGraph& graph = puzzle.graph;
  const Evaluator::Bounds bounds{puzzle.moves, kMostTidyStates, &puzzle.goal};

  // An edge whose loss leaves a vertex idle goes last: by then it may have become needed.
  bool sparing = true;
  while (true) {
    bool removed = false;
    bool spared = false;
    for (const auto& [a, b] : graph.edges()) {
      graph.flip(a, b);
      if (!spec.connected || is_connected(graph.rows())) {
        const Evaluator::Reach reach = evaluator.walk(graph.rows(), puzzle.start, bounds);
        if (reach.overflowed) {
          graph.flip(a, b);
          return false;
        }
        if (reach.at_goal && reach.moves == puzzle.moves) {
          const Mask idle = graph.all() & ~reach.needed;
          if (!sparing || size_of(idle) <= size_of(puzzle.idle)) {
            puzzle.idle = idle;
            removed = true;
            continue;
          }
          spared = true;
        }
      }
      graph.flip(a, b);
    }
    if (!removed && !spared) return true;
    sparing = sparing && removed;
  }
}

}  // namespace geodesic::boards
