#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "engine/breadth_first/dense/block_map.h"
#include "engine/breadth_first/dense/sparse_bitmap.h"
#include "engine/breadth_first/disk/scratch_file.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

// Holds a sweep's sparse bitmaps and its bitmaps of seen states: in memory while there is room, and
// past that compressed in the work folder, if there is one. Each thread passes its own number.
class SparseStore {
 public:
  SparseStore(Runtime& runtime, WorkFolder* folder, std::size_t block_words);
  ~SparseStore();

  StoredBits* store(SparseBitmap sparse, int thread);

  // A sparse bitmap that is on disk is read into `room`.
  SparseBitmap load(const StoredBits& sparse, SparseBuffer& room, int thread) {
    return sparse.is_spilled ? read(sparse, room, thread) : sparse.view();
  }

  // Empty unless the link leads to a sparse bitmap of that depth.
  SparseBitmap load(StoredBits::Link link, std::uint64_t depth, SparseBuffer& room, int thread) {
    return link.is_at(depth) ? load(*link.sparse, room, thread) : SparseBitmap();
  }

  // The block's bitmap, which begins empty. After a change, call keep_seen() before the next call.
  std::span<Word> seen(Block& block, int thread);
  void keep_seen(const Block& block, int thread);
  std::uint64_t seen_bytes() const { return bitmaps_ * block_words_ * sizeof(Word); }

  // Labels what the first `threads` threads have stored since the last call, and returns its words,
  // counted as if all were in memory.
  std::uint64_t close_layer(std::uint64_t depth, int threads);
  void forget_before(std::uint64_t depth, int threads);

  // Leaves memory for what cannot spill, in a layer of about so many blocks.
  void expect_blocks(std::uint64_t blocks);

 private:
  struct Shelf;
  struct Spilled;
  struct LayerFile {
    std::unique_ptr<ScratchFile> file;
    std::uint64_t last_depth;
  };

  bool is_short_of(std::size_t bytes) const {
    return folder_ != nullptr && budget_.unreserved() < bytes;
  }
  Shelf& shelf_of(int thread);
  Packer& packer_of(int thread);
  ScratchFile& opened(std::unique_ptr<ScratchFile>& file);
  SparseBitmap read(const StoredBits& sparse, SparseBuffer& room, int thread);

  MemoryBudget& budget_;
  WorkFolder* folder_;
  std::size_t block_words_;
  std::size_t spare_bytes_ = 0;
  std::vector<std::unique_ptr<Shelf>> shelves_;
  std::atomic<std::uint64_t> bitmaps_ = 0;

  std::mutex opening_;
  std::unique_ptr<ScratchFile> spill_file_, seen_file_;
  std::deque<LayerFile> older_files_;
  std::uint64_t last_depth_ = 0;
};

}  // namespace geodesic
