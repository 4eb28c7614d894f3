#pragma once

#include <absl/functional/function_ref.h>

#include "engine/model/outcome.h"
#include "engine/model/problem.h"
#include "engine/model/state.h"
#include "engine/runtime/runtime.h"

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

  // The states that they begin by going to.
  std::vector<State> first_steps() const;

  // Until `visit` returns false. Of two paths, the first has the lesser state where they part.
  void for_each(absl::FunctionRef<bool(const Path&)> visit) const;

 private:
  // Given a child of a state on a shortest path, and its depth: whether it lies on one too.
  using Test = std::function<bool(StateView child, std::uint64_t depth)>;

  Cost& cost() const { return cost_ != nullptr ? *cost_ : untold_; }
  std::optional<Integer> count_by_parts() const;
  void prepare() const;
  void consult_diagrams() const;
  std::optional<ClosedForm> closed_form() const;
  std::vector<State> steps_from(StateView state, std::uint64_t depth, Cost& work) const;
  Integer count_paths() const;

  const Problem& problem_;
  Runtime& runtime_;
  Cost* cost_;
  Integer length_;
  bool suits_diagrams_, suits_bitmaps_;

  // Made on first use, since a closed form or a split into parts may spare it.
  mutable Test is_on_path_;
  mutable Reservation memory_;
  mutable bool is_known_unique_ = false;
  mutable Cost untold_;
};

}  // namespace geodesic
