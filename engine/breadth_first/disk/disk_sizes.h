#pragma once

#include <cstddef>

namespace geodesic {

// How the search on disk spends its memory. No result depends on these.
struct DiskSizes {
  // For states of so many words, in most of `free_bytes`. The rest is left for counts and a path.
  static DiskSizes fitting(std::size_t free_bytes, std::size_t words, int threads);

  // What each lane holds beside its buffer of children.
  std::size_t lane_bytes(std::size_t words) const;

  // What the sweeps of one search hold, whatever the number of lanes.
  std::size_t shared_bytes(std::size_t words) const;

  int lanes;                  // threads at work
  std::size_t block_states;   // are compressed together; at least 2
  std::size_t small_states;   // a run of at most so many stays in memory
  std::size_t buffer_states;  // children that a lane gathers before it writes a run
  std::size_t merged_runs;    // at once; at least 2
  std::size_t cached_blocks;  // for each lane
  std::size_t recent_states;  // for each lane and sweep; at least 2
};

}  // namespace geodesic
