#pragma once

#include <absl/container/flat_hash_set.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "engine/runtime/memory_budget.h"
#include "puzzles/generate/boards/evaluator.h"
#include "puzzles/generate/boards/small_board.h"

namespace geodesic::boards {

// What a search has found, by length. Tidying costs a walk for each edge, so a board is stored as
// it comes and tidied only when it is picked.
class Archive {
 public:
  // For a pack of `count`.
  Archive(const Spec& spec, std::size_t count, MemoryBudget& budget);

  bool wants(const SmallPuzzle& puzzle) const;

  // Adds all that it wants, or throws LimitReached and adds none.
  void add(std::span<const SmallPuzzle> finds);

  // Whether any board, tidy or not, had the moves of the spec.
  bool met_moves() const { return spec_.moves && spare_ && spare_->moves >= fewest_moves_; }

  // The most moves of any.
  std::uint32_t hardest() const { return spare_ ? spare_->moves : 0; }

  // Up to `count` distinct tidy puzzles, the easiest first; none without the moves of the spec.
  std::vector<SmallPuzzle> pick();

  // For want of those: the hardest board with idle vertices, less its idle edges.
  struct Spare {
    SmallPuzzle puzzle;
    bool edges_needed;  // or else there were too many states to tell
  };
  std::optional<Spare> spare();

 private:
  struct Bin {
    std::vector<SmallPuzzle> untidied;
    std::vector<SmallPuzzle> tidy;
  };

  // The most moves of the boards without an idle vertex.
  std::uint32_t hardest_tidy() const { return archive_.empty() ? 0 : archive_.rbegin()->first; }

  bool beats_spare(const SmallPuzzle& puzzle) const;
  bool has_room(const SmallPuzzle& puzzle) const;
  bool stock(Bin& bin, std::size_t boards);

  const Spec& spec_;
  std::size_t count_;
  std::uint32_t fewest_moves_, most_moves_;
  Evaluator evaluator_;
  Reservation memory_;
  std::map<std::uint32_t, Bin> archive_;
  std::optional<SmallPuzzle> spare_;
  absl::flat_hash_set<std::vector<Edge>> forms_;  // of the tidy boards
};

}  // namespace geodesic::boards
