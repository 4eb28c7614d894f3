#pragma once

#include <cstddef>
#include <string>

namespace geodesic {

class Cluster;
class WorkFolder;

// Each has a row in engine/plan/methods.cpp.
enum class Method {
  automatic,
  bfs,
  bidirectional,
  idastar,
  astar,
  dense,
  symbolic,
  stubborn,
  disk,
  anytime,
  bfhs
};

// How to search.
struct Request {
  Method method = Method::automatic;
  std::string heuristic = "auto";  // or the name of one of the problem's offers
  bool symmetry = true;
  bool path = true;                // false: the length is enough
  std::size_t most_farthest = 10;  // states for explore() to name

  WorkFolder* work_folder = nullptr;  // where layers and checkpoints may go
  Cluster* cluster = nullptr;         // the processes that make this search together
};

}  // namespace geodesic
