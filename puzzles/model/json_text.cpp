#include "puzzles/model/json_text.h"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "puzzles/model/puzzle.h"

namespace geodesic {
namespace {

std::string one_line(const nlohmann::json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

bool stands_for_itself(char letter) {
  return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
}

}  // namespace

void append_json_string(std::string& json, const std::string& text) {
  // Moves stream by the million, and the library allocates on every call.
  if (std::ranges::all_of(text, stands_for_itself)) {
    json += '"';
    json += text;
    json += '"';
  } else {
    json += one_line(text);
  }
}

std::string json_string(const std::string& text) {
  std::string json;
  append_json_string(json, text);
  return json;
}

std::optional<std::string> parse_json_string(std::string_view json) {
  const auto value = nlohmann::json::parse(json, nullptr, /*allow_exceptions=*/false);
  if (!value.is_string()) return std::nullopt;
  return value.get<std::string>();
}

std::string json_state(const Puzzle& puzzle, StateView state) {
  return one_line(puzzle.describe(state));
}

}  // namespace geodesic
