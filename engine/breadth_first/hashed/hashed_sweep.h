#pragma once

#include "engine/breadth_first/sweep.h"
#include "engine/model/domain.h"
#include "engine/model/problem.h"
#include "engine/runtime/runtime.h"
#include "engine/symmetry/symmetry.h"

namespace geodesic {

// A breadth-first search that asks no question of its own: the caller advances it and visits its
// fronts. If moves can be undone, a state that the filter has refused must never pass it later.
struct Traversal {
  using Filter = std::function<bool(StateView, std::uint64_t depth, int thread)>;

  StateLister origins;  // each at most once; there may be none
  Direction direction = Direction::forward;
  Filter filter = nullptr;  // of the children, on many threads at once
  bool keeps_layers = false;
  Cluster* cluster = nullptr;
};

struct Layers {
  std::unique_ptr<Sweep> sweep;
  std::uint64_t depth = 0;
  std::uint64_t size = 0;  // of the front

  // Returns false, and stays, if there is no further layer.
  bool advance() {
    const std::uint64_t found = sweep->advance();
    if (found != 0) std::tie(depth, size) = std::pair(depth + 1, found);
    return found != 0;
  }
};

Layers traverse(const Domain& domain, Traversal traversal, Runtime& runtime, Cost& cost);

inline StateLister only(State state) {
  return [state = std::move(state)](const StateVisitor& visit, Runtime&) { visit(state); };
}

// Sweeps that list their states and find duplicates in a StateSet. They serve any domain. Of
// each orbit under `symmetry`, which must outlive them, they hold only the least state.
SweepMaker hashed_sweeps(const Domain& domain, const Symmetry& symmetry, Runtime& runtime,
                         Cluster* cluster = nullptr);

}  // namespace geodesic
