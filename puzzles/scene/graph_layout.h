#pragma once

#include <string>
#include <vector>

#include "engine/runtime/runtime.h"
#include "puzzles/graph/graph.h"
#include "puzzles/scene/scene.h"

namespace geodesic {

// A position for each vertex, in no particular unit: the clearest of several Graphviz layouts,
// turned so that it is wider than tall. The same graph always gives the same one.
std::vector<Point> lay_out(const Graph& graph, const Runtime& runtime);

// The size, places and links of a scene, with a circle for each vertex. The positions, which must
// differ, are scaled to keep the circles apart, and an edge bends round the circles in its way.
Scene scene_of_graph(const Graph& graph, std::vector<Point> positions, double radius);

}  // namespace geodesic
