#pragma once

#include <nlohmann/json_fwd.hpp>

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

// A config to be written: an object, whose keys keep their order.
using Document = nlohmann::ordered_json;

// For a table with many keys, since table[name] looks through all that it has.
void add_new_key(Document& table, const std::string& name, Document value);

// The keys of the top level become lower case, so that they can be replaced.
Document document_of(const Value& config);

// The other way. `name` stands for the file in messages, which then have no line.
Value config_of(const Document& document, const std::string& name);

// A value as --set takes it.
std::string toml_in_line(const Document& value);

// TOML that reads back as the same config, with long lists wrapped.
std::string write_toml(const Document& config);

}  // namespace geodesic
