#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace geodesic {

class Cluster;
class WorkFolder;

enum class Method {
  automatic,
  bfs,
  bidirectional,
  idastar,
  astar,
  dense,
  symbolic,
  stubborn,
  disk
};

// The name that users know: "auto", "bfs"...
std::string_view name_of(Method method);

// Throws InputError, listing the names, for an unknown one.
Method method_named(std::string_view name);

// All names, joined by commas.
std::string method_names();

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
