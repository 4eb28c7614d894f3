#pragma once

#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <vector>

#include "engine/model/layout.h"
#include "engine/model/rule.h"

namespace geodesic {

// Consecutive variables, read together as one number in mixed radix.
class Digits {
 public:
  using Values = absl::InlinedVector<std::uint8_t, 64>;

  // What a rule asks of these variables, which it numbers from 0, and what it adds to their number.
  struct Effect {
    std::vector<Rule::Test> tests;
    Word step = 0;  // modulo 2^64

    bool allows(const Values& values) const;
  };

  // As many variables from `first` on as have at most `most` combinations.
  Digits(const Layout& layout, std::size_t first, double most);

  std::size_t end() const { return first_ + strides_.size(); }
  Word count() const { return count_; }

  Word read(StateView state) const;
  void write(Word number, std::span<Word> state) const;
  Values values_of(Word number) const;

  // The number of `values` once each value v has become renaming[v].
  Word renamed(const Values& values, const std::vector<std::uint32_t>& renaming) const;

  Effect effect_of(const Rule& rule) const;

 private:
  const Layout* layout_;
  std::size_t first_;
  std::vector<Word> strides_;
  Word count_ = 1;
};

// Where the dense search keeps a state's bit. The lowest variables pick the bit in a word, the next
// pick the word in a block that fits the first-level cache, and the rest are the block's key.
struct Geometry {
  static constexpr std::size_t kMostBlockWords = 4096;

  explicit Geometry(const Layout& layout);

  // False if the keys would not fit a word.
  static bool fits(const Layout& layout);

  Digits bit, word, key;
};

}  // namespace geodesic
