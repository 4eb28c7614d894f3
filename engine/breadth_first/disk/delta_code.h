#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/model/state.h"

// Sorted states as their differences, in about a byte each where they lie close together. From its
// highest word down, a state is the amount by which it exceeds the one before, until a word
// differs, and then the bits in which the two differ. Each number takes a byte for seven bits.

namespace geodesic {

// The result lies in `room`.
std::span<const std::uint8_t> delta_encode(StateBatch sorted, std::size_t words,
                                           std::vector<std::uint8_t>& room);

// Fills `sorted`, or returns false if the code is of another number of states.
[[nodiscard]] bool delta_decode(std::span<const std::uint8_t> bytes, std::size_t words,
                                std::span<Word> sorted);

}  // namespace geodesic
