#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/model/state.h"

namespace geodesic {

// Rows of bits in memory that is another's, and has kSlack more words after the last row.
struct BitMatrix {
  static constexpr std::size_t kSlack = 4;
  static constexpr std::size_t words_for(std::size_t bits) { return (bits + 63) / 64; }

  // One that is to be added to. Its rows are padded to whole vectors, and the padding means
  // nothing.
  static std::size_t padded_stride(std::size_t columns) {
    return (words_for(columns) + kSlack - 1) / kSlack * kSlack;
  }

  Word* row(std::size_t at) const { return words + at * stride; }
  std::size_t width() const { return words_for(columns); }

  Word* words;
  std::size_t rows, columns, stride;
};

// Pairs of row numbers, in the order of the first. Each is a step of the first and the second, in
// two bytes or, for tall matrices, four.
class RowPairs {
 public:
  using Pair = std::pair<std::uint32_t, std::uint32_t>;

  RowPairs() = default;
  // No second may reach 2^24.
  explicit RowPairs(std::span<const Pair> pairs) {
    const auto is_low = [](Pair pair) { return pair.second < 1 << 12; };
    std::ranges::all_of(pairs, is_low) ? encode(pairs, short_) : encode(pairs, long_);
  }

  std::size_t size() const { return short_.size() + long_.size(); }
  std::size_t bytes() const { return 2 * short_.size() + 4 * long_.size(); }

  template <class Visit>
  void for_each(Visit visit) const {
    long_.empty() ? decode(short_, visit) : decode(long_, visit);
  }

 private:
  template <class Code>
  static constexpr int kStepBits = 2 * sizeof(Code);
  template <class Code>
  static constexpr std::uint32_t kSkip = (1 << kStepBits<Code>)-1;  // a step with no pair

  template <class Code>
  static void encode(std::span<const Pair> pairs, std::vector<Code>& codes) {
    std::size_t size = pairs.size();
    std::uint32_t last = 0;
    for (const Pair& pair : pairs)
      size += (pair.first - std::exchange(last, pair.first)) / kSkip<Code>;
    codes.reserve(size);
    last = 0;
    for (const auto& [first, second] : pairs) {
      for (; first - last >= kSkip<Code>; last += kSkip<Code>) codes.push_back(kSkip<Code>);
      codes.push_back(second << kStepBits<Code> | (first - std::exchange(last, first)));
    }
  }

  template <class Code, class Visit>
  static void decode(const std::vector<Code>& codes, Visit visit) {
    std::size_t first = 0;
    for (const Code code : codes) {
      first += code & kSkip<Code>;
      if (code != kSkip<Code>) visit(first, code >> kStepBits<Code>);
    }
  }

  std::vector<std::uint16_t> short_;
  std::vector<std::uint32_t> long_;
};

// In all of these, `to` is padded and `from` need not be.

// For each pair, ors a row of `from` into one of `to`.
enum class Into : std::uint8_t { first, second, both };
void add_rows(const BitMatrix& from, const RowPairs& pairs, Into into, const BitMatrix& to);

// Ors in the transpose. Here `to` need not be padded.
void add_transposed(const BitMatrix& from, const BitMatrix& to);

// Ors in just the columns that `mask` marks, packed together.
void add_packed(const BitMatrix& from, const Word* mask, const BitMatrix& to);

// Overwrites `to` with the columns spread over those that `mask` marks.
void spread(const BitMatrix& from, const Word* mask, const BitMatrix& to);

struct FreshBits {
  std::uint64_t offered = 0, fresh = 0;
};
// Overwrites `old` with what is offered, and neither in it nor in `known`. Neither is padded.
FreshBits keep_fresh(const BitMatrix& offered, const BitMatrix& known, const BitMatrix& old);

}  // namespace geodesic
