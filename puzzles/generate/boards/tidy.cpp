#include "puzzles/generate/boards/tidy.h"

namespace geodesic::boards {

bool remove_idle_edges(SmallPuzzle& puzzle, const Brief& brief, Walker& walker) {
  SmallGraph& graph = puzzle.graph;
  const Walker::Bounds bounds{puzzle.moves, kMostTidyStates, &puzzle.goal};

  // An edge whose loss leaves a vertex idle goes last: by then it may have become needed.
  bool sparing = true;
  while (true) {
    bool removed = false;
    bool spared = false;
    for (const auto& [a, b] : graph.edges()) {
      graph.flip(a, b);
      if (!brief.connected || is_connected(graph.rows())) {
        const Walker::Reach reach = walker.walk(graph.rows(), puzzle.start, bounds);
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
