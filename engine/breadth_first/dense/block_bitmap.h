#pragma once

#include <array>
#include <cstdint>

#include "engine/breadth_first/dense/sparse_bitmap.h"
#include "engine/breadth_first/dense/word_moves.h"
#include "engine/model/outcome.h"
#include "engine/store/state_log.h"

namespace geodesic {

// One thread's bitmap of the block that it is working on. It lists the words that it touches, so
// its work follows the number of those and not the size of a block.
class BlockBitmap {
 public:
  void add(SparseBitmap sparse);
  void erase(SparseBitmap sparse);

  // Adds the children that stay in the block. `shifts` are moves.shifts as this block allows.
  Cost add_children(SparseBitmap parents, const WordMoves& moves, const Shift* shifts);

  // Erases what is in `seen`, a bitmap of the block, and adds the rest to it.
  void keep_unseen(Word* seen);

  // Moves what is set to `sparse`, and returns the number of states.
  std::uint64_t take(SparseBuffer& sparse);

  // Writes what is both set and in `other` to `shared`, and clears the bitmap.
  void take_shared(SparseBitmap other, SparseBuffer& shared);

 private:
  alignas(64) std::array<Word, Geometry::kMostBlockWords> bits_ = {};
  std::array<WordIndex, Geometry::kMostBlockWords + 1> touched_;
  std::size_t touched_count_ = 0;
};

}  // namespace geodesic
