#pragma once

#include <optional>
#include <vector>

#include "engine/core/outcome.h"
#include "engine/layered/checkpoints.h"
#include "engine/layered/sweep.h"
#include "engine/problem/problem.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

// The breadth-first searches, over any kind of sweep. They keep `outcome` true as they go, and
// throw LimitReached at a limit. Given a folder, they take checkpoints and resume from the last.
class LayeredSearch {
 public:
  enum class Ends { start, both };

  // `symmetry` is the fingerprint of the group that the sweeps use.
  LayeredSearch(const Problem& problem, SweepMaker make_sweep, Runtime& runtime, Outcome& outcome,
                WorkFolder* folder = nullptr, std::uint64_t symmetry = 0);

  void explore(std::size_t most_farthest);

  // Searching from both ends needs a single goal state.
  void solve(Ends ends, bool wants_path);

 private:
  using Stage = Standing::Stage;
  using Wave = Standing::Wave;

  void resume(std::size_t most_farthest);
  void begin_waves(StateView start, StateView goal, bool wants_history, bool symmetric = true);
  bool advance(Wave& wave);
  void record_layer(std::uint64_t size);
  void check_depth();
  void end_in(Stage stage);

  void search(Ends ends, bool wants_path);
  bool goes_backward(Ends ends) const;
  void trace(std::uint64_t first_step, const State& meeting);
  void walk_back(Direction direction, State state, std::uint64_t step);
  void bridge();
  std::span<Word> state_at(std::uint64_t step);

  const Problem& problem_;
  SweepMaker make_sweep_;
  Runtime& runtime_;
  Outcome& outcome_;
  std::size_t words_;
  Standing standing_;
  Wave& forward_ = standing_.waves[0];
  Wave& backward_ = standing_.waves[1];
  std::optional<Checkpoints> checkpoints_;
  std::vector<Snapshot> saved_sweeps_;  // for the next waves to begin from
  bool was_resumed_ = false;
};

}  // namespace geodesic
