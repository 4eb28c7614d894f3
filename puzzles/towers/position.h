#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "puzzles/config/value.h"
#include "puzzles/towers/towers.h"

namespace geodesic {

// Reads "3", "n" or "n-2", where n is `sizes`.
std::optional<std::int64_t> parse_size(std::string_view text, std::int64_t sizes);

// Sets the start and the goals of `towers`, whose rules are read. Refuses any that break them.
void read_ends(const Value& config, Towers& towers);

}  // namespace geodesic
