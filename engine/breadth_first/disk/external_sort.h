#pragma once

#include <absl/functional/function_ref.h>

#include <memory>
#include <vector>

#include "engine/breadth_first/disk/sort_lane.h"

namespace geodesic {

// Sorts, merges and scans sets of states of any size, in parallel and in a fixed amount of memory.
// Work on a small set stays on one thread and opens no file.
class ExternalSort {
 public:
  ExternalSort(std::size_t words, const DiskSizes& sizes, WorkFolder& folder, Runtime& runtime);

  const DiskSizes& sizes() const { return sizes_; }
  WorkFolder& folder() { return folder_; }
  SortLane& lane(int number);

  // Calls visit(batch, lane) on all of a run, a block at a time. Lanes are below lanes_for(run).
  void scan(const SortedRun& run, absl::FunctionRef<void(StateBatch, int)> visit);
  int lanes_for(const SortedRun& run) const;

  // The states that the first `lanes` lanes have gathered and that are not in `known`.
  SortedRun collect(int lanes, Runs known);

  // The states of `runs` that are not in `known`.
  SortedRun merge(Runs runs, Runs known);

 private:
  std::size_t pieces_for(std::uint64_t states) const;
  void share(std::size_t pieces, absl::FunctionRef<void(std::size_t, int)> work);
  std::vector<State> choose_cuts(Runs runs, std::uint64_t states);
  SortedRun merge_to_file(Runs runs, Runs known, std::uint64_t states);

  std::size_t words_;
  DiskSizes sizes_;
  WorkFolder& folder_;
  Runtime& runtime_;
  Reservation memory_;
  std::vector<std::unique_ptr<SortLane>> lanes_;
};

}  // namespace geodesic
