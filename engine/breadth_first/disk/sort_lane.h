#pragma once

#include <absl/functional/function_ref.h>

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "engine/breadth_first/disk/disk_sizes.h"
#include "engine/breadth_first/disk/sorted_run.h"
#include "engine/runtime/runtime.h"
#include "engine/store/pages.h"

namespace geodesic {

using Runs = std::span<const SortedRun>;

// One thread's part of an external sort: it turns states in any order into runs, and merges runs.
class alignas(64) SortLane {
 public:
  // From `from` up to, but not including, `to`. An empty end is open.
  struct Range {
    StateView from, to;
  };

  SortLane(std::size_t words, const DiskSizes& sizes, WorkFolder& folder, Runtime& runtime);

  RunReader& reader() { return reader_; }
  RunWriter writer(std::shared_ptr<ScratchFile> file, std::size_t words) {
    const std::size_t block_states = std::max<std::size_t>(2, sizes_.block_states * words_ / words);
    return {std::move(file), words, block_states, packer_};
  }

  void gather(StateBatch states);

  // Sorts what is still in the buffer. Lanes may do this side by side, before hand_over().
  void sort_buffer();

  // Appends runs of all that was gathered, and starts afresh. One is on loan until gather().
  void hand_over(std::vector<SortedRun>& runs);

  // Passes on, in order and once each, the states of `runs` in `range` that are not in `known`.
  void merge(Runs runs, Runs known, Range range, absl::FunctionRef<void(StateBatch)> take);

 private:
  // Runs that have been merged equally often. They share a file, since they are dropped together.
  using Tier = std::vector<SortedRun>;

  bool grow_buffer();
  void spill_buffer();
  RunWriter writer_for(std::size_t tier);

  std::size_t words_;
  DiskSizes sizes_;
  WorkFolder& folder_;
  Runtime& runtime_;
  Reservation memory_;
  Packer packer_;
  RunReader reader_;

  Pages buffer_, scratch_;
  std::size_t gathered_ = 0;  // words
  std::vector<Tier> tiers_;
  std::vector<Word> window_;
};

}  // namespace geodesic
