#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>

#include "engine/breadth_first/dense/geometry.h"
#include "engine/store/state_log.h"

namespace geodesic {

using WordIndex = std::uint16_t;

// Some states of one block: its words that are not zero, in any order, and where each belongs.
struct SparseBitmap {
  Word word_at(std::size_t place) const {
    const std::size_t at = std::find(places, places + size, place) - places;
    return at == size ? 0 : bits[at];
  }

  const Word* bits = nullptr;
  const WordIndex* places = nullptr;
  std::size_t size = 0;
};

// A sparse bitmap that is being written.
struct SparseBuffer {
  void add(std::size_t place, Word states) {
    places[size] = place;
    bits[size++] = states;
  }

  // Becomes the part of `sparse` that is also in `bitmap`.
  void select(SparseBitmap sparse, const Word* bitmap) {
    std::size_t kept = 0;
    for (std::size_t at = 0; at < sparse.size; ++at) {
      const Word states = sparse.bits[at] & bitmap[sparse.places[at]];
      bits[kept] = states;
      places[kept] = sparse.places[at];
      kept += states != 0 ? 1 : 0;
    }
    size = kept;
  }

  operator SparseBitmap() const { return {bits.data(), places.data(), size}; }

  // One spare, for loops that write an entry before they know whether to keep it.
  alignas(64) std::array<Word, Geometry::kMostBlockWords + 1> bits;
  std::array<WordIndex, Geometry::kMostBlockWords + 1> places;
  std::size_t size = 0;
};

// A sparse bitmap in a log. Its words and places follow it, unless they are on disk (see
// SparseStore).
struct StoredBits {
  // It carries the depth, so that a link to a forgotten layer is known without following it.
  struct Link {
    const StoredBits* sparse = nullptr;
    std::uint64_t depth = 0;

    bool is_at(std::uint64_t wanted) const { return sparse != nullptr && depth == wanted; }
  };

  static std::size_t words_for(SparseBitmap sparse) {
    return (sizeof(StoredBits) + sparse.size * (sizeof(Word) + sizeof(WordIndex)) + 7) / 8;
  }

  static StoredBits* make(SparseBitmap sparse, Word* room) {
    Word* places = std::copy_n(sparse.bits, sparse.size, room + sizeof(StoredBits) / sizeof(Word));
    std::copy_n(sparse.places, sparse.size, reinterpret_cast<WordIndex*>(places));
    return new (room) StoredBits{{}, static_cast<std::uint32_t>(sparse.size), false};
  }

  SparseBitmap view() const {
    const auto* bits = reinterpret_cast<const Word*>(this + 1);
    return {bits, reinterpret_cast<const WordIndex*>(bits + size), size};
  }

  Link earlier;
  std::uint32_t size;
  bool is_spilled;
};

// Between packed states and the bits that stand for them.

// Makes `sparse` hold this state alone.
inline SparseBitmap bitmap_of(StateView state, const Geometry& geometry, SparseBuffer& sparse) {
  sparse.size = 0;
  sparse.add(geometry.word.read(state), Word{1} << geometry.bit.read(state));
  return sparse;
}

// Visits the states, of so many `words`, in a sparse of the block at `key`.
template <class Visit>
void list_states(Word key, SparseBitmap sparse, const Geometry& geometry, std::size_t words,
                 Visit visit) {
  State state(words);
  geometry.key.write(key, state);
  for (std::size_t at = 0; at < sparse.size; ++at) {
    geometry.word.write(sparse.places[at], state);
    for (Word rest = sparse.bits[at]; rest != 0; rest &= rest - 1) {
      geometry.bit.write(std::countr_zero(rest), state);
      visit(state);
    }
  }
}

}  // namespace geodesic
