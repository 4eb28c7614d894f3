#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/model/layout.h"
#include "engine/model/state.h"

namespace geodesic {

inline Word lowest_bit(Word word) { return word & -word; }

// Tests all the variables in a word at once, for a Layout whose variables have one range.
// An answer is a word of marks: the lowest bit of each field that passes.
class Fields {
 public:
  explicit Fields(const Layout& layout)
      : bits_(std::bit_width(std::max(layout.range(0), 2U) - 1)),
        per_word_(64 / bits_),
        used_(layout.words()) {
    for (std::size_t variable = 0; variable < layout.variables(); ++variable) {
      used_[variable / per_word_] |= Word{1} << shift(variable);
    }
    for (unsigned bit = 0; bit < field_at_.size(); ++bit) field_at_[bit] = bit / bits_;
    below_top_ = used_[0] * (value_mask() >> 1);
  }

  unsigned bits() const { return bits_; }
  Word value_mask() const { return (Word{1} << bits_) - 1; }
  unsigned shift(std::size_t variable) const { return variable % per_word_ * bits_; }

  // Marks every field of a state's word number `index`. Times a value, it fills them with it.
  Word all(std::size_t index = 0) const { return used_[index]; }

  // Adding ones to all but the top bit of a field carries into the top bit unless they were zero.
  Word nonzero(Word word) const {
    return (((word & below_top_) + below_top_) | word) >> (bits_ - 1) & used_[0];
  }

  Word equal_to(Word value, Word word, std::size_t index = 0) const {
    return ~nonzero(word ^ all(index) * value) & all(index);
  }

  // The first variable that `marks`, from word number `index`, marks.
  std::size_t first(Word marks, std::size_t index = 0) const {
    return index * per_word_ + field_at_[std::countr_zero(marks)];
  }

  // The first variable of `state` that holds `value`, or kNone.
  std::size_t find(StateView state, Word value) const {
    for (std::size_t index = 0; index < state.size(); ++index) {
      if (const Word marks = equal_to(value, state[index], index)) return first(marks, index);
    }
    return kNone;
  }

  // The variables that differ between two states, in order.
  std::vector<std::size_t> differences(StateView a, StateView b) const {
    std::vector<std::size_t> variables;
    for (std::size_t index = 0; index < a.size(); ++index) {
      for (Word marks = nonzero(a[index] ^ b[index]); marks != 0; marks &= marks - 1) {
        variables.push_back(first(marks, index));
      }
    }
    return variables;
  }

  static constexpr std::size_t kNone = SIZE_MAX;

 private:
  unsigned bits_;
  unsigned per_word_;
  Word below_top_;
  std::vector<Word> used_;
  std::array<std::uint8_t, 64> field_at_;  // by bit, to spare a division
};

}  // namespace geodesic
