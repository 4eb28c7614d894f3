#pragma once

#include "engine/symmetry/symmetry.h"
#include "puzzles/families/tokens/dense/block_space.h"

namespace geodesic {

// What the sweeps of one search share: which blocks are copies, and where each is kept.
struct BlockPlan {
  // A block that a symmetry makes of an earlier one, by permuting its rows and its columns.
  struct Image {
    std::uint32_t source;
    std::array<RowPairs, 2> pairs;  // the source's and its own
  };
  struct Home {
    int rank;
    std::array<std::size_t, 2> offsets;  // in that rank's words, of the matrix and its transpose
  };

  BlockPlan(std::shared_ptr<BlockSpace> linked, const Symmetry& symmetry, int ranks,
            Runtime& runtime);

  std::shared_ptr<BlockSpace> space;
  Reservation memory;
  absl::flat_hash_map<std::uint32_t, Image> images;
  std::vector<Home> homes;                        // by block
  std::vector<std::array<std::size_t, 2>> words;  // by rank and side
};

}  // namespace geodesic
