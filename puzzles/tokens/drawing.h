#pragma once

#include <map>
#include <string>
#include <vector>

#include "puzzles/config/value.h"
#include "puzzles/graph/graph.h"
#include "puzzles/render/point.h"

namespace geodesic {

// How a config wants its board drawn.
struct Drawing {
  std::vector<Point> positions;          // for every vertex, all different; or none
  std::map<Vertex, std::string> labels;  // in place of names
};

// The keys 'positions' and 'labels'.
Drawing read_drawing(const Value& config, const Graph& graph);

}  // namespace geodesic
