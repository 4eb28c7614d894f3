#include "engine/breadth_first/cosets/coset_bfs.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "engine/runtime/vectorized.h"

namespace geodesic {
namespace {

static_assert(std::endian::native == std::endian::little, "cells are cut from the ends of words");

// What one move brings to a block.
struct Source {
  const std::byte* cells;
  std::size_t width;
  const DigitTable::Entry* ways;  // by cell
  const CosetBfs::Shuffle* shuffles;

  Word at(std::size_t cell) const {
    Word word = 0;
    std::memcpy(&word, cells + cell * width, sizeof(word));
    return word;
  }
};

void gather_plainly(const Source& source, std::span<Word> cells) {
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const auto [from, carry] = source.ways[at];
    const Word word = source.at(from);
    const CosetBfs::Shuffle& shuffle = source.shuffles[carry];
    for (std::size_t bit = 0; word != 0 && bit < 8 * source.width; ++bit)
      cells[at] |= Word{(word >> 8 * shuffle.byte[bit] & shuffle.mask[bit]) != 0} << bit;
  }
}

#ifdef __x86_64__
// NOLINTBEGIN(portability-simd-intrinsics): no compiler finds this shuffle
[[gnu::target("avx2")]] inline Word shuffled_half(__m256i word, const CosetBfs::Shuffle& shuffle,
                                                  int half) {
  const __m256i byte = reinterpret_cast<const __m256i*>(shuffle.byte.data())[half];
  const __m256i mask = reinterpret_cast<const __m256i*>(shuffle.mask.data())[half];
  const __m256i bits = _mm256_and_si256(_mm256_shuffle_epi8(word, byte), mask);
  return static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_cmpeq_epi8(bits, mask)));
}

[[gnu::target("avx2")]] void gather_by_vectors(const Source& from_block, std::span<Word> cells) {
  const Source source = from_block;  // which the writes cannot change
  for (std::size_t at = 0; at < cells.size(); ++at) {
    const auto [from, carry] = source.ways[at];
    const __m256i word = _mm256_set1_epi64x(static_cast<std::int64_t>(source.at(from)));
    cells[at] |= shuffled_half(word, source.shuffles[carry], 0);
    if (source.width > 4) cells[at] |= shuffled_half(word, source.shuffles[carry], 1) << 32;
  }
}
// NOLINTEND(portability-simd-intrinsics)
#endif

// Bits past those of a cell may be set.
void gather_from(const Source& source, std::span<Word> cells) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return gather_by_vectors(source, cells);
#endif
  gather_plainly(source, cells);
}

std::uint64_t count_bits(std::span<const Word> cells, Word mask) {
  std::uint64_t count = 0;
  for (const Word cell : cells) count += std::popcount(cell & mask);
  return count;
}

}  // namespace

double CosetBfs::bytes_for(const DerivedGraph& graph) {
  const std::size_t bits = graph.tables().back().radix;
  const std::size_t width = (bits + 7) / 8;
  return 2.0 * graph.size() / bits * (width + 1.0 / graph.tables().end()[-2].radix);
}

CosetBfs::CosetBfs(const DerivedGraph& graph, std::optional<Rank> origin, Direction direction,
                   Runtime& runtime)
    : graph_(graph),
      direction_(direction),
      runtime_(runtime),
      within_block_(graph.tables().end()[-2]),
      bits_(graph.tables().back().radix),
      width_((bits_ + 7) / 8),
      cells_(within_block_.radix),
      all_bits_(~Word{0} >> (64 - bits_)),
      blocks_(graph.size() / bits_ / cells_),
      shuffles_(graph.tables().back().carries()),
      seen_{Pages(runtime.memory(), blocks_ * cells_ * width_ / 8 + 2),
            Pages(runtime.memory(), blocks_ * cells_ * width_ / 8 + 2)},
      memory_(runtime.memory(), 2 * blocks_),
      flags_(blocks_),
      next_flags_(blocks_) {
  for (std::uint32_t carry = 0; carry < shuffles_.size(); ++carry) {
    for (std::uint32_t bit = 0; bit < bits_; ++bit) {
      const std::uint32_t from = graph.tables().back().at(carry, bit).digit;
      shuffles_[carry].byte[bit] = from / 8;
      shuffles_[carry].mask[bit] = 1 << from % 8;
    }
  }
  if (!origin) return;
  bitmap(0)[*origin / bits_ * width_ + *origin % bits_ / 8] = std::byte{1} << *origin % bits_ % 8;
  flags_[*origin / bits_ / cells_] = has_front;
}

void CosetBfs::resume() {
  std::atomic<std::uint64_t> states = 0, blocks = 0;
  for_each_block([&](Rank block, int) {
    std::uint64_t count = 0;
    for (Rank at = 0; at < cells_; ++at) count += std::popcount(front_of(block * cells_ + at));
    flags_[block] = count == 0 ? 0 : has_front;
    states += count;
    blocks += flags_[block];
  });
  front_size_ = states;
  active_blocks_ = blocks;
}

Word CosetBfs::cell(int age, Rank index) const {
  return Source{bitmap(age).data(), width_, nullptr, nullptr}.at(index) & all_bits_;
}

void CosetBfs::for_each_block(absl::FunctionRef<void(Rank, int)> work) const {
  const Rank piece = 8192 / cells_;
  runtime_.parallel_for((blocks_ - 1) / piece + 1, [&](Rank index, int thread) {
    runtime_.poll();
    for (Rank block = index * piece; block < std::min(blocks_, (index + 1) * piece); ++block)
      work(block, thread);
  });
}

// Writes the block over its older bitmap, but only if it gains states. Returns how many.
std::uint64_t CosetBfs::gather(Rank block, std::span<Word> cells, std::span<std::uint32_t> digits) {
  next_flags_[block] = flags_[block] & is_full;
  if (next_flags_[block] != 0) return 0;
  graph_.split(block, digits);
  const std::size_t bytes = cells_ * width_;
  std::optional<std::uint64_t> before;
  for (const std::uint32_t move : graph_.moves(opposite(direction_))) {
    const auto [from, carry] = graph_.after(digits, move);
    if (carry == DigitTable::kNoMove || (flags_[from] & has_front) == 0) continue;
    if (!before) {
      for (std::size_t at = 0; at < cells_; ++at) cells[at] = cell(0, block * cells_ + at);
      before = vectorized<count_bits>(cells, all_bits_);
    }
    gather_from({&bitmap(0)[from * bytes], width_, &within_block_.at(carry, 0), shuffles_.data()},
                cells);
  }
  if (!before) return 0;
  const std::uint64_t count = vectorized<count_bits>(cells, all_bits_);
  next_flags_[block] = (count == bits_ * cells_ ? is_full : 0) | (count > *before ? has_front : 0);
  if (count == *before) return 0;
  auto* packed = reinterpret_cast<std::byte*>(cells.data());
  for (std::size_t at = 0; at < cells_; ++at) {
    const Word word = cells[at] & all_bits_;
    std::memcpy(packed + at * width_, &word, sizeof(word));
  }
  std::memcpy(&bitmap(1)[block * bytes], packed, bytes);
  return count - *before;
}

std::uint64_t CosetBfs::advance(Cost& cost) {
  struct alignas(64) Worker {
    std::uint64_t states = 0, blocks = 0;
    std::vector<Word> cells;
    std::vector<std::uint32_t> digits;
  };
  const std::size_t moves = graph_.most_neighbours();
  runtime_.spend_shared(moves * (4 * blocks_ + 2 * active_blocks_ * cells_));
  std::vector<Worker> workers(runtime_.threads());
  for_each_block([&](Rank block, int thread) {
    Worker& worker = workers[thread];
    if (worker.cells.empty()) {
      worker.cells.resize(cells_ + 8);  // apart from those of another thread
      worker.digits.resize(graph_.tables().size() + 16);
    }
    const std::uint64_t found = gather(block, std::span(worker.cells).first(cells_),
                                       std::span(worker.digits).first(graph_.tables().size() - 2));
    worker.states += found;
    worker.blocks += found == 0 ? 0 : 1;
  });
  cost += {front_size_, front_size_ * moves};
  Worker all;
  for (const Worker& worker : workers) all.states += worker.states, all.blocks += worker.blocks;
  if (all.states == 0) return 0;

  const std::size_t bytes = cells_ * width_;
  for_each_block([&](Rank block, int) {
    if ((flags_[block] & ~next_flags_[block] & has_front) != 0)
      std::memcpy(&bitmap(1)[block * bytes], &bitmap(0)[block * bytes], bytes);
  });
  std::swap(seen_[0], seen_[1]);
  std::swap(flags_, next_flags_);
  active_blocks_ = all.blocks;
  return front_size_ = all.states;
}

void CosetBfs::scan_front(absl::FunctionRef<void(Rank, Word, int)> visit,
                          const CosetBfs* other) const {
  const CosetBfs& that = other != nullptr ? *other : *this;
  for_each_block([&](Rank block, int thread) {
    if ((flags_[block] & that.flags_[block] & has_front) == 0) return;
    for (Rank index = block * cells_; index < (block + 1) * cells_; ++index) {
      const Word bits = front_of(index) & that.front_of(index);
      if (bits != 0) visit(index * bits_, bits, thread);
    }
  });
}

void fill_distances(const DerivedGraph& graph, Rank goal, std::span<std::byte> table,
                    Runtime& runtime) {
  runtime.parallel_pieces(table.size(), [&](std::size_t begin, std::size_t end) {
    std::fill(table.begin() + begin, table.begin() + end, std::byte{UINT8_MAX});
  });
  CosetBfs bfs(graph, goal, Direction::backward, runtime);
  Cost uncounted;
  std::uint8_t distance = 0;
  do {
    bfs.scan_front([table, distance](Rank first, Word bits, int) {
      for (; bits != 0; bits &= bits - 1)
        table[first + std::countr_zero(bits)] = std::byte{distance};
    });
    if (distance + 1 < UINT8_MAX) ++distance;
  } while (bfs.advance(uncounted) != 0);
}

}  // namespace geodesic
