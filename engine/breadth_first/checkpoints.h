#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/breadth_first/sweep.h"
#include "engine/model/outcome.h"
#include "engine/model/problem.h"
#include "engine/runtime/runtime.h"
#include "engine/work/pace.h"
#include "engine/work/saved_list.h"
#include "engine/work/work_folder.h"

namespace geodesic {

// Where a layered search stands between two layers. With its outcome, this is all that it knows.
struct SearchState {
  enum class Stage { searching, tracing, solved, exhausted };

  struct Side {
    double growth() const { return before == 0 ? 1 : static_cast<double>(front) / before; }

    std::unique_ptr<Sweep> sweep;
    std::uint64_t depth = 0;
    std::uint64_t front = 1;
    std::uint64_t before = 0;  // the size of the layer before, if this run has seen it
  };

  explicit SearchState(MemoryBudget& budget) : layers_memory(budget), states_memory(budget) {}

  bool has_ended() const { return stage == Stage::solved || stage == Stage::exhausted; }

  Stage stage = Stage::searching;
  std::array<Side, 2> sides;  // forward and backward; when tracing, across the last gap
  std::uint64_t length = 0;   // the steps that the search proper has taken
  std::uint64_t states_found = 0;
  std::vector<Word> states;         // the path, or the farthest states
  std::vector<std::uint64_t> gaps;  // the first and last step of each piece missing from the path
  Reservation layers_memory, states_memory;
};

// The checkpoints of one layered search. The method that they are filed under is the outcome's.
class Checkpoints {
 public:
  Checkpoints(WorkFolder& folder, const Problem& problem, std::uint64_t symmetry, Runtime& runtime,
              Outcome& outcome);

  // Sets the search and the outcome to those of the checkpoint, if it is one to go on from.
  // Returns the snapshots of the sweeps, which are the caller's to make.
  std::vector<Snapshot> resume(SearchState& search, std::size_t most_farthest);

  // Spends the effort that led to the checkpoint, so that the other lanes of a race, which keep
  // none, get their share of that time again.
  void catch_up();

  // Takes a checkpoint if one is due. `growth` is about that of the time from layer to layer.
  void offer(SearchState& search, double growth);
  void take(SearchState& search);

  // Runs `work`, which saves or restores sweeps, on the threads that have buffers for that.
  void with_buffers(absl::FunctionRef<void()> work);

 private:
  std::uint64_t unsaved_bytes(const SearchState& search) const;

  WorkFolder& folder_;
  Runtime& runtime_;
  Outcome& outcome_;
  std::size_t words_;
  std::uint64_t question_;
  std::uint64_t symmetry_;  // the fingerprint of the sweeps' group
  Reservation buffers_;
  bool has_one_buffer_ = false;
  SavedList layers_;
  Pace pace_;
  bool is_off_ = false;
  bool saves_sweeps_ = true;
  std::uint64_t effort_ = 0;  // at the checkpoint that was resumed
  double began_;
  double last_offer_ = 0;
  std::uint64_t found_at_last_offer_ = 0;
  std::uint64_t found_at_last_checkpoint_ = 0;
};

// What the checkpoint in a folder says of the search that took it.
struct SavedSearch {
  std::string method;
  bool has_won = false;         // a race
  bool can_go_to_disk = false;  // whether `disk` can go on from it
  std::string sweep;            // its kind; empty once the search has ended
};

std::optional<SavedSearch> saved_search(WorkFolder& folder);

// If the checkpoint is that of the method that has won a race, the race need not be run again.
void note_win(const std::string& method, WorkFolder& folder);

}  // namespace geodesic
