#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>

#include "engine/breadth_first/dense/block_map.h"
#include "engine/breadth_first/dense/sparse_store.h"
#include "engine/work/work_folder.h"

namespace geodesic {

// The blocks of a sweep whose front is at `depth`, as a file of a checkpoint.
struct SavedBlocks {
  // Writes their sparse bitmaps from the depth `oldest` on, their mail, and what they have seen.
  WorkFilePointer save(std::uint64_t oldest, WorkFolder& folder) const;

  // Fills an empty map, and calls wake(block, thread) for those that make the next layer.
  void restore(const WorkFile& file, absl::FunctionRef<void(Block&, int)> wake) const;

  const Geometry& geometry;
  BlockMap& blocks;
  SparseStore& store;
  std::uint64_t depth;
  Runtime& runtime;
};

}  // namespace geodesic
