#pragma once

#include "engine/model/state.h"

namespace geodesic {

// 2^64 over the golden ratio: multiplying by it carries every bit into the high ones.
constexpr Word kHashMultiplier = 0x9E3779B97F4A7C15;

// The high bits are the best mixed. Unlike Abseil's, this hash is the same in every run.
inline Word hash_of(Word word) {
  word *= kHashMultiplier;
  return (word ^ word >> 32) * kHashMultiplier;
}

inline Word hash_of(StateView state) {
  Word hash = 0;
  for (const Word word : state) {
    hash = hash_of(hash ^ word);
    hash ^= hash >> 29;
  }
  return hash;
}

}  // namespace geodesic
