#pragma once

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace geodesic {

using Word = std::uint64_t;

// A state is a run of words, of one length throughout a domain. Unused bits are zero.
using State = absl::InlinedVector<Word, 2>;
using StateView = std::span<const Word>;

// Several states, end to end.
using StateBatch = std::span<const Word>;

inline State to_state(StateView view) { return {view.begin(), view.end()}; }

inline bool same_state(StateView a, StateView b) { return std::ranges::equal(a, b); }

// Orders states as numbers, the last word highest. Ties between paths are broken by this order,
// which is why results do not depend on timing.
inline bool state_less(StateView a, StateView b) {
  return std::lexicographical_compare(a.rbegin(), a.rend(), b.rbegin(), b.rend());
}

// Calls visit(index) for each word in which two states differ. Wide states seldom differ in many.
template <class Visit>
void for_each_differing_word(StateView a, StateView b, Visit&& visit) {
  constexpr std::size_t kBlock = 16;
  for (std::size_t begin = 0; begin < a.size(); begin += kBlock) {
    const std::size_t end = std::min(begin + kBlock, a.size());
    if (end - begin == kBlock) {
      Word differing = 0;
      for (std::size_t at = 0; at < kBlock; ++at) differing |= a[begin + at] ^ b[begin + at];
      if (differing == 0) continue;
    }
    for (std::size_t index = begin; index < end; ++index) {
      if (a[index] != b[index]) visit(index);
    }
  }
}

template <class Visit>
void for_each_state(StateBatch batch, std::size_t words, Visit&& visit) {
  for (std::size_t at = 0; at < batch.size(); at += words) visit(batch.subspan(at, words));
}

}  // namespace geodesic
