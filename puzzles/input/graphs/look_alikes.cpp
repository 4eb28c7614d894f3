#include "puzzles/input/graphs/formats.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "puzzles/input/text/text.h"
#include "puzzles/input/text/text_file.h"

namespace geodesic {
namespace {

// The vertex that a name begins with, if a comment, another separator or more vertices follow.
std::optional<std::string_view> leading_vertex(std::string_view name, const Names& names) {
  const auto is_vertex = [&](std::string_view part) {
    return names.find(std::string(trimmed(part))).has_value();
  };
  for (const std::string_view mark : {"#", "%", "//", ",", ";", "->"}) {
    const std::size_t at = name.find(mark);
    if (at < name.size() - std::min(name.size(), mark.size()) && is_vertex(name.substr(0, at)))
      return trimmed(name.substr(0, at));
  }
  const std::string_view first = take_word(name);
  if (name.empty() || !is_vertex(first)) return std::nullopt;
  return is_vertex(take_word(name)) ? std::optional(first) : std::nullopt;
}

// The number of "Room #2" is no comment.
std::string_view without_comment(std::string_view name) {
  const std::size_t mark = std::min(name.find(" #"), name.find(" //"));
  if (mark == std::string_view::npos) return name;
  const bool is_numbered = std::ranges::all_of(trimmed(name.substr(mark + 2)), absl::ascii_isdigit);
  return is_numbered ? name : trimmed(name.substr(0, mark));
}

// A prime, as in v', is not a quote.
std::string_view without_enclosure(std::string_view name) {
  const auto strip = [&](std::initializer_list<std::string_view> marks, bool at_end) {
    for (const std::string_view mark : marks) {
      if (at_end ? !name.ends_with(mark) : !name.starts_with(mark)) continue;
      name = trimmed(name.substr(at_end ? 0 : mark.size(), name.size() - mark.size()));
      return true;
    }
    return false;
  };
  while (strip({"(", "[", "{"}, false) || strip({")", "]", "}", ":", ";", ",", "."}, true))
    continue;
  const std::initializer_list<std::string_view> quotes{"'", "‘", "’", "“", "”", "„"};
  if (strip(quotes, false)) strip(quotes, true);
  return name;
}

std::string plainest_spelling(const std::string& name, const Names& names) {
  if (const auto vertex = leading_vertex(name, names)) return std::string(*vertex);
  const std::string bare(without_enclosure(without_comment(name)));
  constexpr double kLargestExact = 1e15;
  double number = 0;
  if (absl::SimpleAtod(bare, &number) && std::abs(number) < kLargestExact &&
      number == std::floor(number)) {
    return absl::StrCat(static_cast<std::int64_t>(number));
  }
  return as_seen_in_any_case(bare);
}

}  // namespace

std::optional<Edge> find_look_alikes(const Names& names, const Names& listed) {
  absl::flat_hash_map<std::string, Vertex> respelt;
  for (Vertex vertex = 0; vertex < names.size(); ++vertex) {
    const std::string spelling = plainest_spelling(names[vertex], names);
    if (spelling == names[vertex]) continue;
    const std::optional<Vertex> plain = names.find(spelling);
    const Vertex other = plain ? *plain : respelt.try_emplace(spelling, vertex).first->second;
    if (other == vertex || (listed.find(names[vertex]) && listed.find(names[other]))) continue;
    return Edge(std::min(vertex, other), std::max(vertex, other));
  }
  return std::nullopt;
}

}  // namespace geodesic
