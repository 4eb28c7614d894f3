#pragma once

#include <absl/functional/function_ref.h>

#include <optional>
#include <vector>

#include "engine/breadth_first/checkpoints.h"
#include "engine/breadth_first/sweep.h"
#include "engine/model/outcome.h"
#include "engine/model/problem.h"
#include "engine/runtime/runtime.h"
#include "engine/runtime/trend.h"
#include "engine/work/work_folder.h"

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
  using Stage = SearchState::Stage;
  using Side = SearchState::Side;

  void resume(std::size_t most_farthest);
  void begin_sides(StateView start, StateView goal, bool wants_history, bool symmetric = true);
  bool advance(Side& side);
  void record_layer(std::uint64_t size);
  void check_depth();
  double expected_states() const;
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
  SearchState search_;
  Side& forward_ = search_.sides[0];
  Side& backward_ = search_.sides[1];
  std::optional<Checkpoints> checkpoints_;
  std::vector<Snapshot> saved_sweeps_;  // for the next sides to begin from
  bool was_resumed_ = false;
  Trend trend_;
};

// Solves a problem that lists its goals by a search that needs a single one. That search is given a
// problem in which one goal stands for all: the moves into any of them lead to it.
void solve_with_merged_goals(const Problem& problem, Runtime& runtime, Outcome& outcome,
                             absl::FunctionRef<void(const Problem&)> search);

}  // namespace geodesic
