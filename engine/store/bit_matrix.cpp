#include "engine/store/bit_matrix.h"

#include <algorithm>
#include <array>
#include <bit>

#include "engine/runtime/vectorized.h"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace geodesic {
namespace {

// Four words, which need not be aligned.
using FourWords [[gnu::vector_size(32), gnu::aligned(8), gnu::may_alias]] = Word;

void add_row(const Word* from, Word* to, std::size_t width) {
  for (std::size_t at = 0; at < width; at += 4) {
    *reinterpret_cast<FourWords*>(to + at) |= *reinterpret_cast<const FourWords*>(from + at);
  }
}

template <Into kInto>
void add_rows_loop(const BitMatrix& source, const RowPairs& pairs, const BitMatrix& target) {
  const BitMatrix from = source;
  const BitMatrix to = target;
  const auto add_all = [&](auto width) {
    pairs.for_each([&](std::size_t first, std::size_t second) {
      if (kInto != Into::second) add_row(from.row(second), to.row(first), width);
      if (kInto != Into::first) add_row(from.row(first), to.row(second), width);
    });
  };
  if (to.stride == 4) return add_all(std::integral_constant<std::size_t, 4>());
  if (to.stride == 8) return add_all(std::integral_constant<std::size_t, 8>());
  add_all(to.stride);
}

// Four tiles of 64 by 64 bits side by side.
using Tiles = std::array<Word, 4 * 64>;

template <int kStep>
void swap_quarters(Tiles& tiles, Word mask) {
  auto* rows = reinterpret_cast<FourWords*>(tiles.data());
  for (int base = 0; base < 64; base += 2 * kStep) {
    for (int at = base; at < base + kStep; ++at) {
      const FourWords differs = (rows[at] >> kStep ^ rows[at + kStep]) & mask;
      rows[at] ^= differs << kStep;
      rows[at + kStep] ^= differs;
    }
  }
  if constexpr (kStep > 1) swap_quarters<kStep / 2>(tiles, mask ^ mask << kStep / 2);
}

void transpose_loop(const BitMatrix& source, const BitMatrix& target) {
  const BitMatrix from = source;
  const BitMatrix to = target;
  for (std::size_t word = 0; word < from.width(); word += 4) {
    for (std::size_t band = 0; band < to.width(); ++band) {
      alignas(32) Tiles tiles;
      auto* rows = reinterpret_cast<FourWords*>(tiles.data());
      const std::size_t height = std::min<std::size_t>(64, from.rows - 64 * band);
      FourWords any{};
      for (std::size_t at = 0; at < height; ++at)
        any |= rows[at] = *reinterpret_cast<const FourWords*>(from.row(64 * band + at) + word);
      if ((any[0] | any[1] | any[2] | any[3]) == 0) continue;
      std::fill(tiles.begin() + 4 * height, tiles.end(), 0);
      swap_quarters<32>(tiles, 0xFFFFFFFF);
      for (std::size_t tile = 0; tile < 4 && word + tile < from.width(); ++tile) {
        const std::size_t first = 64 * (word + tile);
        const std::size_t count = std::min<std::size_t>(64, to.rows - first);
        for (std::size_t at = 0; at < count; ++at) to.row(first + at)[band] |= tiles[4 * at + tile];
      }
    }
  }
}

struct PlainBits {
  static Word extract(Word bits, Word mask) {
    Word packed = 0;
    for (Word place = 1; mask != 0; mask &= mask - 1, place *= 2)
      packed |= (bits & mask & -mask) != 0 ? place : 0;
    return packed;
  }
  static Word deposit(Word bits, Word mask) {
    Word placed = 0;
    for (; mask != 0; mask &= mask - 1, bits /= 2) placed |= bits % 2 * (mask & -mask);
    return placed;
  }
};

// Both go down the columns, so that the shifts and the mask stay in registers.
template <class Bits>
void pack_loop(const BitMatrix from, const Word* mask, const BitMatrix to) {
  for (std::size_t word = 0, place = 0; word < from.width(); place += std::popcount(mask[word++])) {
    const Word picked = mask[word];
    const unsigned shift = place % 64;
    const bool straddles = shift + std::popcount(picked) > 64;
    for (std::size_t at = 0; at < from.rows && picked != 0; ++at) {
      const Word bits = Bits::extract(from.row(at)[word], picked);
      to.row(at)[place / 64] |= bits << shift;
      if (straddles) to.row(at)[place / 64 + 1] |= bits >> (64 - shift);
    }
  }
}

template <class Bits>
void spread_loop(const BitMatrix from, const Word* mask, const BitMatrix to) {
  for (std::size_t word = 0, place = 0; word < to.width(); place += std::popcount(mask[word++])) {
    const Word placed = mask[word];
    const unsigned shift = place % 64;
    const bool straddles = shift + std::popcount(placed) > 64;
    for (std::size_t at = 0; at < from.rows; ++at) {
      const Word* bits = from.row(at) + place / 64;
      to.row(at)[word] =
          Bits::deposit(bits[0] >> shift | (straddles ? bits[1] << (64 - shift) : 0), placed);
    }
  }
}

// Some rows at a time, so that they stay in the first cache.
template <auto kLoop>
void in_bands(BitMatrix from, const Word* mask, BitMatrix to) {
  const std::size_t rows = from.rows;
  const std::size_t band = std::max<std::size_t>(1024 / std::max(from.stride, to.stride), 16);
  for (std::size_t first = 0; first < rows; first += band) {
    from.rows = std::min(band, rows - first);
    kLoop(from, mask, to);
    from.words += from.rows * from.stride;
    to.words += from.rows * to.stride;
  }
}

#if defined(__x86_64__)
struct Bmi2Bits {
  [[gnu::target("bmi2")]] static Word extract(Word bits, Word mask) {
    return _pext_u64(bits, mask);
  }
  [[gnu::target("bmi2")]] static Word deposit(Word bits, Word mask) {
    return _pdep_u64(bits, mask);
  }
};

template <auto kLoop>
[[gnu::target("bmi2,popcnt"), gnu::flatten]] void with_bmi2(const BitMatrix& from, const Word* mask,
                                                            const BitMatrix& to) {
  in_bands<kLoop>(from, mask, to);
}
#endif

FreshBits keep_fresh_loop(const BitMatrix& offered, const BitMatrix& known, const BitMatrix& old) {
  FreshBits counts;
  const std::size_t width = old.width();
  for (std::size_t row = 0, rows = old.rows; row < rows; ++row) {
    const Word* bits = offered.row(row);
    const Word* others = known.row(row);
    Word* kept = old.row(row);
    for (std::size_t at = 0; at < width; ++at) {
      counts.offered += std::popcount(bits[at]);
      counts.fresh += std::popcount(kept[at] = bits[at] & ~others[at] & ~kept[at]);
    }
  }
  return counts;
}

}  // namespace

void add_rows(const BitMatrix& from, const RowPairs& pairs, Into into, const BitMatrix& to) {
  if (into == Into::first) vectorized<add_rows_loop<Into::first>>(from, pairs, to);
  if (into == Into::second) vectorized<add_rows_loop<Into::second>>(from, pairs, to);
  if (into == Into::both) vectorized<add_rows_loop<Into::both>>(from, pairs, to);
}

void add_transposed(const BitMatrix& from, const BitMatrix& to) {
  vectorized<transpose_loop>(from, to);
}

void add_packed(const BitMatrix& from, const Word* mask, const BitMatrix& to) {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("bmi2")) return with_bmi2<pack_loop<Bmi2Bits>>(from, mask, to);
#endif
  in_bands<pack_loop<PlainBits>>(from, mask, to);
}

void spread(const BitMatrix& from, const Word* mask, const BitMatrix& to) {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("bmi2")) return with_bmi2<spread_loop<Bmi2Bits>>(from, mask, to);
#endif
  in_bands<spread_loop<PlainBits>>(from, mask, to);
}

FreshBits keep_fresh(const BitMatrix& offered, const BitMatrix& known, const BitMatrix& old) {
  return vectorized<keep_fresh_loop>(offered, known, old);
}

}  // namespace geodesic
