#pragma once

#include "puzzles/graph/graph.h"

namespace geodesic {

// Calls visit(a, b) once for each edge, with a < b, in increasing order.
template <class Visit>
void for_each_edge(const Graph& graph, Visit visit) {
  for (Vertex a = 0; a < graph.vertices(); ++a) {
    for (const Vertex b : graph.neighbours(a)) {
      if (a < b) visit(a, b);
    }
  }
}

}  // namespace geodesic
