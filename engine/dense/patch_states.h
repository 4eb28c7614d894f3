#pragma once

#include <bit>

#include "engine/dense/geometry.h"
#include "engine/dense/patch.h"

// Between packed states and the bits that stand for them.

namespace geodesic {

// Makes `patch` hold this state alone.
inline Patch patch_of(StateView state, const Geometry& geometry, PatchBuffer& patch) {
  patch.size = 0;
  patch.add(geometry.word.read(state), Word{1} << geometry.bit.read(state));
  return patch;
}

// Visits the states, of so many `words`, in a patch of the block at `key`.
template <class Visit>
void list_states(Word key, Patch patch, const Geometry& geometry, std::size_t words, Visit visit) {
  State state(words);
  geometry.key.write(key, state);
  for (std::size_t at = 0; at < patch.size; ++at) {
    geometry.word.write(patch.places[at], state);
    for (Word rest = patch.bits[at]; rest != 0; rest &= rest - 1) {
      geometry.bit.write(std::countr_zero(rest), state);
      visit(state);
    }
  }
}

}  // namespace geodesic
