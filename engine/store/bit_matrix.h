#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "engine/model/state.h"

namespace geodesic {

// Rows of bits in memory that is another's, and has kSlack more words after the last row.
struct BitMatrix {
  static constexpr std::size_t kSlack = 4;
  static constexpr std::size_t words_for(std::size_t bits) { return (bits + 63) / 64; }

  // One that is to be added to. Its rows are padded to whole vectors, and the padding means nothing.
  static std::size_t padded_stride(std::size_t columns) { return (words_for(columns) + kSlack - 1) / kSlack * kSlack; }

  Word* row(std::size_t at) const { return words + at * stride; }
  std::size_t width() const { return words_for(columns); }

  Word* words;
  std::size_t rows, columns, stride;
};

// Pairs of row numbers, in the order of the first, at four bytes each.
class RowPairs {
 public:
  static constexpr std::uint32_t kMostRows = 1 << 24;

  void add(std::uint32_t first, std::uint32_t second) {
    for (; first - last_ >= kSkip; last_ += kSkip) codes_.push_back(kSkip);
    codes_.push_back(second << 8 | (first - std::exchange(last_, first)));
  }
  void shrink() { codes_.shrink_to_fit(); }
  std::size_t size() const { return codes_.size(); }

  template <class Visit>
  void for_each(Visit visit) const {
    std::size_t first = 0;
    for (const std::uint32_t code : codes_) {
      first += code & 255;
      if (code != kSkip) visit(first, code >> 8);
    }
  }

 private:
  static constexpr std::uint32_t kSkip = 255;
  std::vector<std::uint32_t> codes_;
  std::uint32_t last_ = 0;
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
