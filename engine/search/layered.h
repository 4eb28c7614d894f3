#pragma once

#include "engine/core/outcome.h"
#include "engine/runtime/runtime.h"
#include "engine/search/problem.h"
#include "engine/search/sweep.h"

namespace geodesic {

// The breadth-first searches, over any kind of sweep. They keep `outcome` true as they go, and
// throw LimitReached at a limit.
class LayeredSearch {
 public:
  enum class Ends { start, both };

  LayeredSearch(const Problem& problem, SweepMaker make_sweep, Runtime& runtime, Outcome& outcome);

  void explore(std::size_t most_farthest);

  // Searching from both ends needs a single goal state.
  void solve(Ends ends, bool wants_path);

 private:
  struct Wave;

  Wave begin_wave(StateView origin, Direction direction, bool wants_history, bool symmetric = true);
  bool advance(Wave& wave);
  void record_layer(std::uint64_t size);
  void check_depth(std::uint64_t depth) const;

  void trace(Wave forward, Wave backward, const State& meeting, std::span<Word> path);
  void walk_back(const Wave& wave, State state, std::span<Word> path) const;
  void bridge(std::span<Word> path);

  const Problem& problem_;
  SweepMaker make_sweep_;
  Runtime& runtime_;
  Outcome& outcome_;
  std::size_t words_;
  Reservation layers_memory_;
  std::uint64_t states_found_ = 0;
};

}  // namespace geodesic
