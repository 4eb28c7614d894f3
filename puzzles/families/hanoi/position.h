#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "puzzles/families/hanoi/hanoi.h"
#include "puzzles/input/config/value.h"

namespace geodesic {

// Reads "3", "n" or "n-2", where n is `sizes`.
std::optional<std::int64_t> parse_size(std::string_view text, std::int64_t sizes);

// Sets the start and the goals of `hanoi`, whose rules are read. Refuses any that break them.
void read_ends(const Value& config, Hanoi& hanoi);

}  // namespace geodesic
