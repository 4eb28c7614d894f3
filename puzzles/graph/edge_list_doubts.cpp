#include "puzzles/graph/edge_list_doubts.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "engine/core/input_error.h"

namespace geodesic {
namespace {

using Opening = EdgeListReading::Opening;

constexpr const char* kHeadingOrEdge =
    " could be a heading or an edge; put '#' before a heading, or move an edge further down";

bool is_number(const std::string& name) { return std::ranges::all_of(name, absl::ascii_isdigit); }

// The "node" of "node12"; empty unless a number ends the name.
std::string_view before_number(std::string_view name) {
  const std::size_t length = name.find_last_not_of("0123456789") + 1;
  return length == name.size() ? "" : name.substr(0, length);
}

// Whether a third vertex continues the series of these two, as node3 does for node1 and node2.
bool series_goes_on(const std::string& first, const std::string& second, const Names& names) {
  const std::string_view stem = before_number(first);
  return !stem.empty() && std::ranges::any_of(names.all(), [&](const std::string& name) {
    return before_number(name) == stem && name != first && name != second;
  });
}

// Whether the first line could be the counts of vertices and edges, which cover what follows.
bool may_be_counts(const Names& names, std::size_t lines) {
  return lines > 1 && is_number(names[0]) && names[1] == std::to_string(lines - 1) &&
         std::all_of(names.all().begin() + 2, names.all().end(), [&](const std::string& name) {
           return is_number(name) &&
                  std::pair(name.size(), name) < std::pair(names[0].size(), names[0]);
         });
}

// Whether the first line, the first of the edges that are `apart`, is unlike those below it.
bool may_name_columns(const Names& names, const std::vector<Opening>& apart) {
  const auto later = std::span(names.all()).subspan(2);
  if (names[0] == "0" && names[1] == "1") return std::ranges::none_of(later, is_number);
  if (is_number(names[0]) || is_number(names[1])) return false;

  constexpr std::array kSymbols{"u v", "i j", "x y", "v1 v2", "n1 n2"};
  const std::string line = absl::AsciiStrToLower(absl::StrCat(names[0], " ", names[1]));
  if (std::ranges::count(kSymbols, line) != 0 || std::ranges::all_of(later, is_number)) return true;

  const auto is_named = [&](const Opening& edge) { return !is_number(names[edge.first]); };
  const bool is_like_the_rest =
      (names[0].size() == 1 && names[1].size() == 1) || series_goes_on(names[0], names[1], names);
  return std::ranges::count_if(apart, is_named) == 1 &&
         (apart.front().separated || !is_like_the_rest);
}

void refuse_skipped_edge(const EdgeListReading::Heading& heading, const Names& names,
                         const TextFile& file) {
  const auto& [first, second, line] = heading;
  if (names.find(first) || names.find(second) || series_goes_on(first, second, names)) {
    file.fail_at(line, excerpt(absl::StrCat(first, " ", second)) + kHeadingOrEdge);
  }
}

// A heading or a title that was read as an edge touches no other, and is unlike the rest.
void refuse_false_edges(const Graph& graph, EdgeListReading reading, const TextFile& file) {
  const Names& names = graph.names();
  const auto refuse = [&](const Opening& edge, const char* doubt) {
    file.fail_at(edge.line, excerpt(names[edge.first] + ' ' + names[edge.first + 1]) + doubt);
  };
  if (may_be_counts(names, reading.edge_lines)) refuse(reading.openings.front(), kHeadingOrEdge);

  std::vector<Opening> apart = std::move(reading.openings);
  std::erase_if(apart, [&](const Opening& edge) {
    return graph.neighbours(edge.first).size() > 1 || graph.neighbours(edge.first + 1).size() > 1;
  });
  for (const Opening& edge : apart) {
    if (is_number(names[edge.first]) || !reading.any_separated || edge.separated) continue;
    refuse(edge,
           " could be a title, one name or an edge; put '#' before a title, a vertex with "
           "no edge in the config's 'vertices', or a comma in an edge");
  }
  for (const Opening& edge : apart) {
    const std::string& first = names[edge.first];
    const std::string& second = names[edge.first + 1];
    if (is_known_heading(first, second) && !series_goes_on(first, second, names)) {
      refuse(edge,
             " could be a heading or an edge; put '#' before a heading, or rename an edge's ends");
    }
    if (edge.first == 0 && graph.edges() > 1 && may_name_columns(names, apart)) {
      refuse(edge, kHeadingOrEdge);
    }
  }
}

// Spreadsheets and data frames may write a column of whole numbers as 1.0 or 1.00E+00.
void refuse_numbers_spelt_twice(const Names& names, const TextFile& file) {
  for (const std::string& name : names.all()) {
    double number = 0;
    if (name.find_first_of(".+") == std::string::npos || !absl::SimpleAtod(name, &number)) continue;
    const std::string plain = absl::StrFormat("%.17g", number);
    if (plain == name || !is_number(plain) || !names.find(plain)) continue;
    throw InputError(absl::StrCat(file.name(), ": ", excerpt(name), " and ", excerpt(plain),
                                  " could be one vertex or two; write each number in one way"));
  }
}

}  // namespace

bool is_known_heading(const std::string& first, const std::string& second) {
  constexpr std::array kHeadings{"source target", "from to", "src dst", "node1 node2",
                                 "vertex1 vertex2"};
  const std::string forwards = absl::AsciiStrToLower(absl::StrCat(first, " ", second));
  const std::string backwards = absl::AsciiStrToLower(absl::StrCat(second, " ", first));
  return std::ranges::any_of(
      kHeadings, [&](const char* heading) { return heading == forwards || heading == backwards; });
}

void refuse_other_readings(const Graph& graph, EdgeListReading reading, const TextFile& file) {
  refuse_numbers_spelt_twice(graph.names(), file);
  if (reading.skipped) refuse_skipped_edge(*reading.skipped, graph.names(), file);
  refuse_false_edges(graph, std::move(reading), file);
}

}  // namespace geodesic
