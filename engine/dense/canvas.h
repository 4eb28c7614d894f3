#pragma once

#include <array>
#include <cstdint>

#include "engine/core/outcome.h"
#include "engine/dense/patch.h"
#include "engine/dense/word_moves.h"

namespace geodesic {

// One thread's bitmap of the block that it is working on. It lists the words that it touches, so
// its work follows the number of those and not the size of a block.
class Canvas {
 public:
  void paint(Patch patch);
  void erase(Patch patch);

  // Paints the children that stay in the block. `shifts` are moves.shifts as this block allows.
  Cost paint_children(Patch parents, const WordMoves& moves, const Shift* shifts);

  // Erases what is in `seen`, a bitmap of the block, and adds the rest to it.
  void keep_unseen(Word* seen);

  // Moves what is painted to `patch`, and returns the number of states.
  std::uint64_t lift(PatchBuffer& patch);

  // Writes what is both painted and in `other` to `shared`, and clears the canvas.
  void lift_shared(Patch other, PatchBuffer& shared);

 private:
  alignas(64) std::array<Word, Geometry::kMostBlockWords> bits_ = {};
  std::array<WordIndex, Geometry::kMostBlockWords + 1> touched_;
  std::size_t touched_count_ = 0;
};

}  // namespace geodesic
