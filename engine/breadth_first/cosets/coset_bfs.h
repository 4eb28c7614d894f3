#pragma once

#include <absl/functional/function_ref.h>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/group/derived_graph.h"
#include "engine/model/outcome.h"
#include "engine/store/pages.h"

namespace geodesic {

// A breadth-first search of a derived graph in two bits a state: whether it is within this depth,
// and whether within the one before. Each block gathers from the blocks that lead to it, a cell at
// a time, so no two threads write to one place.
class CosetBfs {
 public:
  static double bytes_for(const DerivedGraph& graph);

  // Without an origin, the caller fills in the bitmaps and calls resume().
  CosetBfs(const DerivedGraph& graph, std::optional<Rank> origin, Direction direction,
           Runtime& runtime);

  // Finds the next layer and returns its size. If that is zero the front stays, for good.
  std::uint64_t advance(Cost& cost);

  // Visits the front in parallel; or only what it shares with that of `other`.
  void scan_front(absl::FunctionRef<void(Rank first, Word bits, int thread)> visit,
                  const CosetBfs* other = nullptr) const;

  // Within the depth, and within the one before.
  std::span<std::byte> bitmap(int age) const { return std::as_writable_bytes(seen_[age].words()); }
  void resume();

  // The bit of its source cell that each bit of a cell takes, also in the form for AVX2.
  struct alignas(64) Shuffle {
    std::array<std::uint8_t, 64> byte{}, mask{};
  };

 private:
  enum Flag : std::uint8_t { has_front = 1, is_full = 2 };

  Word cell(int age, Rank index) const;
  Word front_of(Rank index) const { return cell(0, index) & ~cell(1, index); }
  void for_each_block(absl::FunctionRef<void(Rank block, int thread)> work) const;
  std::uint64_t gather(Rank block, std::span<Word> cells, std::span<std::uint32_t> digits);

  const DerivedGraph& graph_;
  Direction direction_;
  Runtime& runtime_;
  const DigitTable& within_block_;
  std::size_t bits_, width_, cells_;  // in a cell, its bytes, and cells in a block
  Word all_bits_;
  Rank blocks_;
  std::vector<Shuffle> shuffles_;  // by carry
  std::array<Pages, 2> seen_;
  Reservation memory_;
  std::vector<std::uint8_t> flags_, next_flags_;
  std::uint64_t front_size_ = 1, active_blocks_ = 1;
};

// A byte for each rank: its distance to `goal`, as engine/patterns/pattern.h has it.
void fill_distances(const DerivedGraph& graph, Rank goal, std::span<std::byte> table,
                    Runtime& runtime);

}  // namespace geodesic
