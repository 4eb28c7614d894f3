#pragma once

#include <cstddef>
#include <span>

#include "engine/model/state.h"

// Batches of states in the order of state_less().

namespace geodesic {

// Returns the distinct states, in order, at the front of `states`. `scratch` is at least as long.
std::span<Word> sort_unique(std::span<Word> states, std::size_t words, std::span<Word> scratch);

// The front of a sorted batch: its states that are less than `bound`, or not greater.
StateBatch states_below(StateBatch sorted, StateView bound);
StateBatch states_up_to(StateBatch sorted, StateView bound);

enum class Keep { members, strangers };

// Copies the states that are, or are not, among `known` to `out`, and returns the end of the copy.
// Both batches are sorted, and `out` may lie at or before `states`.
Word* sift(StateBatch states, StateBatch known, std::size_t words, Keep keep, Word* out);

}  // namespace geodesic
