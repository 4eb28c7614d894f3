#pragma once

#include <algorithm>
#include <cstddef>

#include "engine/cluster/exchange.h"
#include "engine/model/layout.h"
#include "engine/store/state_hash.h"

namespace geodesic {

// Which rank holds a state. Its lowest bits have no say, so states that share a slot of a StateSet
// stay together, and a move that changes only the first variables is never sent. Such a block of
// states is small, whatever the puzzle, so the hash of the rest evens the load.
//
// Checkpoints depend on it: a change here needs a new kWorkFormat.
class Owners {
 public:
  Owners(const Layout& layout, int ranks)
      : words_(layout.words()),
        block_bits_(std::min(kMostBlockBits, layout.bits() * 2 / 3)),
        ranks_(ranks) {}

  int of(StateView state) const {
    return of_block((state[0] >> block_bits_) + hash_of(state.subspan(1)));
  }

  // For a sweep that has blocks of its own.
  int of_block(Word block) const {
    return static_cast<int>((block * kMultiplier >> 32) * ranks_ >> 32);
  }

  // Stores those of `states` that are this rank's, and sends the others.
  void route(std::span<Word> states, Exchange& exchange, int thread, Exchange::Store store) const;

  // A test of `of(state) != rank` for one-word states, at half the multiplications.
  auto foreign_to(int rank) const {
    const auto first_of = [&](Word owner) { return ((owner << 32) + ranks_ - 1) / ranks_ << 32; };
    return [bits = block_bits_, first = first_of(rank),
            last = first_of(rank + 1) - first_of(rank) - 1](Word state) {
      return (state >> bits) * kMultiplier - first > last;
    };
  }

 private:
  static constexpr std::size_t kMostBlockBits = 15;

  // Not the multiplier of the set's hash, or a rank would use only a part of its slots.
  static constexpr Word kMultiplier = 0xD1B54A32D192ED03;

  std::size_t words_, block_bits_;
  Word ranks_;
};

}  // namespace geodesic
