#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/model/state.h"

// The pieces of JSON that reports are put together from. They are not built as one document, which
// could hold neither endless moves nor integers past 64 bits.

namespace geodesic {

class Puzzle;

// Appends `text` in quotes. Bytes that are not UTF-8, as a file's name may have, are replaced.
void append_json_string(std::string& json, const std::string& text);
std::string json_string(const std::string& text);

// The text of a string in quotes, unless it is malformed.
std::optional<std::string> parse_json_string(std::string_view json);

// A state as a config's `start` would give it.
std::string json_state(const Puzzle& puzzle, StateView state);

}  // namespace geodesic
