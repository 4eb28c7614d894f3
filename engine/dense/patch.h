#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <new>

#include "engine/dense/geometry.h"

namespace geodesic {

using WordIndex = std::uint16_t;

// Some states of one block: its words that are not zero, in any order, and where each belongs.
struct Patch {
  const Word* bits = nullptr;
  const WordIndex* places = nullptr;
  std::size_t size = 0;
};

// A patch that is being written.
struct PatchBuffer {
  void add(std::size_t place, Word states) {
    places[size] = place;
    bits[size++] = states;
  }

  // Becomes the part of `patch` that is also in `bitmap`.
  void select(Patch patch, const Word* bitmap) {
    std::size_t kept = 0;
    for (std::size_t at = 0; at < patch.size; ++at) {
      const Word states = patch.bits[at] & bitmap[patch.places[at]];
      bits[kept] = states;
      places[kept] = patch.places[at];
      kept += states != 0 ? 1 : 0;
    }
    size = kept;
  }

  operator Patch() const { return {bits.data(), places.data(), size}; }

  // One spare, for loops that write an entry before they know whether to keep it.
  alignas(64) std::array<Word, Geometry::kMostBlockWords + 1> bits;
  std::array<WordIndex, Geometry::kMostBlockWords + 1> places;
  std::size_t size = 0;
};

// A patch in a log. Its words and places follow it, unless they are on disk (see PatchStore).
struct StoredPatch {
  // It carries the depth, so that a link to a forgotten layer is known without following it.
  struct Link {
    const StoredPatch* patch = nullptr;
    std::uint64_t depth = 0;

    bool is_at(std::uint64_t wanted) const { return patch != nullptr && depth == wanted; }
  };

  static std::size_t words_for(Patch patch) {
    return (sizeof(StoredPatch) + patch.size * (sizeof(Word) + sizeof(WordIndex)) + 7) / 8;
  }

  static StoredPatch* make(Patch patch, Word* room) {
    Word* places = std::copy_n(patch.bits, patch.size, room + sizeof(StoredPatch) / sizeof(Word));
    std::copy_n(patch.places, patch.size, reinterpret_cast<WordIndex*>(places));
    return new (room) StoredPatch{{}, static_cast<std::uint32_t>(patch.size), false};
  }

  Patch view() const {
    const auto* bits = reinterpret_cast<const Word*>(this + 1);
    return {bits, reinterpret_cast<const WordIndex*>(bits + size), size};
  }

  Link earlier;
  std::uint32_t size;
  bool is_spilled;
};

}  // namespace geodesic
