#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "puzzles/config/value.h"

namespace geodesic {

inline constexpr std::size_t kMostConfigBytes = std::size_t{16} << 20;

// The table that `text` holds, after each "KEY=VALUE" of `overrides`. `file` names it in messages.
Value parse_toml(const std::string& text, const std::string& file,
                 const std::vector<std::string>& overrides);

}  // namespace geodesic
