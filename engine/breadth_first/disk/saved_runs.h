#pragma once

#include <cstdint>
#include <span>

#include "engine/breadth_first/disk/sorted_run.h"
#include "engine/work/snapshot.h"

namespace geodesic {

// Appends a run to a snapshot, and says about how much that would write.
void save_run(const SortedRun& run, WorkFolder& folder, Snapshot& snapshot);
std::uint64_t unsaved_bytes_of(const SortedRun& run);

// Takes numbers and runs from a snapshot, in the order in which they were put there.
class SavedRuns {
 public:
  SavedRuns(const Snapshot& snapshot, WorkFolder& folder)
      : numbers_(snapshot.numbers), files_(snapshot.files), folder_(folder) {}

  bool empty() const { return numbers_.empty(); }
  std::uint64_t take_number();
  SortedRun take_run(std::size_t words);

 private:
  std::span<const std::uint64_t> numbers_;
  std::span<const WorkFilePointer> files_;
  WorkFolder& folder_;
};

}  // namespace geodesic
