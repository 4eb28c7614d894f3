#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/runtime/memory_budget.h"
#include "engine/work/snapshot.h"

namespace geodesic {

class WorkFolder;

// A list of numbers in a checkpoint. One that only grows costs each checkpoint only its new end.
class SavedList {
 public:
  // `numbers` begins with those of the last call.
  Snapshot save(std::span<const std::uint64_t> numbers, WorkFolder& folder);
  std::uint64_t saved_count() const { return filed_ + snapshot_.numbers.size(); }

  // `memory` stands for the list.
  std::vector<std::uint64_t> restore(const Snapshot& snapshot, Reservation& memory);

 private:
  Snapshot snapshot_{"list"};  // whole blocks are in its files, and the rest in its numbers
  std::size_t filed_ = 0;
};

}  // namespace geodesic
