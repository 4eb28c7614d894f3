#include "engine/breadth_first/dense/block_bitmap.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/runtime/vectorized.h"

// These loops hold nearly all of the dense search's time. None has a branch that depends on a word.

namespace geodesic {
namespace {

// Words whose inner moves are made together: a few vectors' worth, which stay in registers.
constexpr std::size_t kLanes = 32;

// Painting comes before any erasing, so a word is listed once.
struct Brush {
  void add(std::size_t place, Word states) {
    const Word before = bits[place];
    bits[place] = before | states;
    *touched = place;
    touched += static_cast<int>(before == 0) & static_cast<int>(states != 0);
  }

  Word* bits;
  WordIndex* touched;
};

Cost spread(SparseBitmap parents, const WordMoves& moves, const Shift* shifts,
            Brush& shared_brush) {
  Brush brush = shared_brush;
  Cost cost;
  const WordMoves::Step* steps = moves.steps.data();
  const std::uint32_t* first_step = moves.first_step.data();
  for (std::size_t first = 0; first < parents.size; first += kLanes) {
    const std::size_t count = std::min(kLanes, parents.size - first);
    std::array<Word, kLanes> states = {};
    std::array<Word, kLanes> moved = {};
    if (count == kLanes) {  // a constant length is copied by a few vector moves
      std::copy_n(parents.bits + first, kLanes, states.begin());
    } else {
      for (std::size_t lane = 0; lane < count; ++lane) states[lane] = parents.bits[first + lane];
    }
    for (const Shift shift : moves.inner) {
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        const Word chosen = states[lane] & shift.mask;
        moved[lane] |= chosen << shift.distance | chosen >> (64 - shift.distance);
      }
    }
    for (std::size_t place = 0; place < moves.inner_counts.size(); ++place) {
      std::uint64_t sum = 0;
      for (std::size_t lane = 0; lane < count; ++lane) {
        sum += std::popcount(states[lane] & moves.inner_counts[place]);
      }
      cost.generated += sum << place;
    }

    for (std::size_t lane = 0; lane < count; ++lane) {
      const std::size_t from = parents.places[first + lane];
      const Word here = states[lane];
      cost.expanded += std::popcount(here);
      brush.add(from, moved[lane]);
      for (const auto step : std::span(steps + first_step[from], steps + first_step[from + 1])) {
        const Word children = shifts[step.shift].of(here);
        cost.generated += std::popcount(children);
        brush.add(step.target, children);
      }
    }
  }
  shared_brush = brush;
  return cost;
}

std::uint64_t collect(Word* bits, std::span<const WordIndex> touched, SparseBuffer& sparse) {
  std::uint64_t states = 0;
  std::size_t size = 0;
  for (const WordIndex place : touched) {
    const Word word = std::exchange(bits[place], 0);
    sparse.bits[size] = word;
    sparse.places[size] = place;
    size += word != 0 ? 1 : 0;
    states += std::popcount(word);
  }
  sparse.size = size;
  return states;
}

}  // namespace

void BlockBitmap::add(SparseBitmap sparse) {
  Brush brush{bits_.data(), touched_.data() + touched_count_};
  for (std::size_t at = 0; at < sparse.size; ++at) brush.add(sparse.places[at], sparse.bits[at]);
  touched_count_ = brush.touched - touched_.data();
}

void BlockBitmap::erase(SparseBitmap sparse) {
  for (std::size_t at = 0; at < sparse.size; ++at) bits_[sparse.places[at]] &= ~sparse.bits[at];
}

Cost BlockBitmap::add_children(SparseBitmap parents, const WordMoves& moves, const Shift* shifts) {
  Brush brush{bits_.data(), touched_.data() + touched_count_};
  const Cost cost = vectorized<spread>(parents, moves, shifts, brush);
  touched_count_ = brush.touched - touched_.data();
  return cost;
}

void BlockBitmap::keep_unseen(Word* seen) {
  for (const WordIndex place : std::span(touched_).first(touched_count_)) {
    bits_[place] &= ~seen[place];
    seen[place] |= bits_[place];
  }
}

void BlockBitmap::take_shared(SparseBitmap other, SparseBuffer& shared) {
  shared.select(other, bits_.data());
  for (; touched_count_ > 0; --touched_count_) bits_[touched_[touched_count_ - 1]] = 0;
}

std::uint64_t BlockBitmap::take(SparseBuffer& sparse) {
  return vectorized<collect>(bits_.data(),
                             std::span(touched_).first(std::exchange(touched_count_, 0)), sparse);
}

}  // namespace geodesic
