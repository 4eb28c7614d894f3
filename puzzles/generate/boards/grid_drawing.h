#pragma once

#include <vector>

#include "puzzles/graph/graph.h"

namespace geodesic::boards {

struct GridPoint {
  int x = 0, y = 0;

  bool operator==(const GridPoint&) const = default;
};
using GridDrawing = std::vector<GridPoint>;

// A point for each vertex of a small planar graph, such that no two straight edges cross. It looks
// for a compact drawing whose edges follow the grid. The same graph always gives the same one.
GridDrawing draw_on_grid(const Graph& graph);

// The same promise, but sprawling (Chrobak and Payne).
GridDrawing draw_without_crossings(const Graph& graph);

}  // namespace geodesic::boards
