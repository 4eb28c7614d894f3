#pragma once

#include <array>
#include <span>

#include "engine/core/state.h"
#include "engine/store/state_hash.h"

namespace geodesic {

// One thread's memory of the one-word states that it met last. Neighbouring parents share many
// children, and each that is caught here, in the first-level cache, saves a trip to main memory.
class RecentStates {
 public:
  explicit RecentStates(Word known) { recent_.fill(known); }

  void note(StateBatch known) {
    for (const Word state : known) place_of(state) = state;
  }

  // Moves the states that are not remembered to the front, remembers them and returns them.
  std::span<Word> drop_repeats(std::span<Word> states) {
    Word* kept = states.data();
    for (const Word state : states) {
      Word& place = place_of(state);
      *kept = state;
      kept += place != state ? 1 : 0;
      place = state;
    }
    return {states.data(), kept};
  }

 private:
  static constexpr int kBits = 11;

  Word& place_of(Word state) { return recent_[state * kHashMultiplier >> (64 - kBits)]; }

  std::array<Word, 1 << kBits> recent_;
};

}  // namespace geodesic
