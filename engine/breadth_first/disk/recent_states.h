#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "engine/model/state.h"
#include "engine/store/state_hash.h"

namespace geodesic {

// Some of the states that a thread met last: a table in which a newcomer takes the place of the
// state before. Sorted parents have many children in common, and these need never be sorted.
class RecentStates {
 public:
  // `capacity` is at least 2. Empty places hold `known`, a state that has been met.
  RecentStates(std::size_t capacity, StateView known)
      : words_(known.size()), shift_(std::countl_zero(capacity) + 1) {
    table_.reserve(std::bit_floor(capacity) * words_);
    for (std::size_t place = 0; place < std::bit_floor(capacity); ++place) {
      table_.insert(table_.end(), known.begin(), known.end());
    }
  }

  void note(StateBatch states) {
    if (words_ == 1) {
      for (const Word state : states) place_of(state) = state;
      return;
    }
    for_each_state(states, words_,
                   [&](StateView state) { std::ranges::copy(state, place_of(state).begin()); });
  }

  // Notes the states, and returns those that were not here, at the front of `states`.
  std::span<Word> keep_others(std::span<Word> states) {
    Word* out = states.data();
    if (words_ == 1) {
      for (const Word state : states) {
        *out = state;
        out += std::exchange(place_of(state), state) != state ? 1 : 0;
      }
      return {states.data(), out};
    }
    for_each_state(states, words_, [&](StateView state) {
      const std::span<Word> place = place_of(state);
      if (same_state(place, state)) return;
      std::ranges::copy(state, place.begin());
      out = std::ranges::copy(place, out).out;
    });
    return {states.data(), out};
  }

 private:
  Word& place_of(Word state) { return table_[state * kHashMultiplier >> shift_]; }
  std::span<Word> place_of(StateView state) {
    return std::span(table_).subspan((hash_of(state) >> shift_) * words_, words_);
  }

  std::size_t words_;
  int shift_;
  std::vector<Word> table_;
};

}  // namespace geodesic
