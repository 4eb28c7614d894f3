#pragma once

#include <absl/functional/function_ref.h>

#include "engine/count/compass.h"

namespace geodesic {

// Throws InputError unless the outcome is a solution that is proven shortest.
void check_is_shortest(const Outcome& outcome);

// All the shortest paths of a problem, each a sequence of states. Everything here throws
// LimitReached at a limit.
class ShortestPaths {
 public:
  // `solved` gives the proven length, and hints at the method. The others must outlive this object.
  // Its work is added to `cost` as it goes, if that is given.
  ShortestPaths(const Problem& problem, const Outcome& solved, Runtime& runtime,
                Cost* cost = nullptr);

  // It takes time for each state that lies on them, not for each path.
  Integer count() const;

  // Until `visit` returns false. Of two paths, the first has the lesser state where they part.
  void for_each(absl::FunctionRef<bool(const Path&)> visit) const;

 private:
  void add_cost(const Cost& cost) const;
  void consult_diagrams();
  std::vector<State> steps_from(StateView state, std::uint64_t depth) const;

  const Problem& problem_;
  Runtime& runtime_;
  Cost* cost_;
  Integer length_;
  Compass compass_;
  Reservation compass_memory_;
  bool is_known_unique_ = false;
};

}  // namespace geodesic
