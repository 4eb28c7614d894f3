#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "puzzles/input/config/value.h"
#include "puzzles/input/text/text_file.h"

namespace geodesic {

inline constexpr std::size_t kMostConfigBytes = std::size_t{64} << 20;

// The table that `text` holds, after each "KEY=VALUE" of `overrides`. `file` names it in messages.
Value parse_toml(const std::string& text, const std::string& file,
                 const std::vector<std::string>& overrides);

// The same for a file that is yet unread.
Value read_toml(TextFile& file, const std::vector<std::string>& overrides);

// Whether the keys of two overrides differ only in case, quotes and spaces round their parts.
bool is_same_key(const std::string& first, const std::string& second);

}  // namespace geodesic
