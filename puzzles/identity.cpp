#include "puzzles/identity.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "engine/work/work_folder.h"
#include "puzzles/graph/file_options.h"
#include "puzzles/tokens/variants/variant.h"

namespace geodesic {
namespace {

// A key that is not listed here counts, so a new one cannot be forgotten.
constexpr std::array<std::string_view, 8> kLeftOut{"title",  "output", "generated", "positions",
                                                   "labels", "graph",  "vertices",  "edges"};

// Text under these keys is a keyword, which may be in any case.
constexpr std::array<std::string_view, 8> kKeywordKeys{
    "puzzle", "rule", "arcs", "size_rule", "lattice", "blocking", "partial", "anywhere"};

std::string measured(const std::string& text) { return absl::StrCat(text.size(), ":", text); }

std::string spelling_of(const Value& value) {
  std::string text;
  switch (value.kind()) {
    case Value::Kind::table:
      for (const Value& entry : value.entries()) {
        absl::StrAppend(&text, measured(entry.key()), spelling_of(entry));
      }
      return "{" + text + "}";
    case Value::Kind::list:
      for (const Value& item : value.list("a list")) text += spelling_of(item);
      return "[" + text + "]";
    case Value::Kind::text:
      return measured(std::string(absl::StripAsciiWhitespace(value.text())));
    default:
      return measured(value.literal());
  }
}

// What may have come from other files than the config.
std::string board_of(const Graph& graph, const std::vector<Colour>& start,
                     const std::vector<Colour>& goal) {
  std::string text;
  for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) {
    absl::StrAppend(&text, "\n", measured(graph.names()[vertex]), " ", start[vertex], " ",
                    goal[vertex], " ", fingerprint_of(std::as_bytes(graph.neighbours(vertex))));
  }
  return text;
}

}  // namespace

std::string settings_of(const Value& config) {
  std::vector<std::string> settings;
  for (const Value& entry : config.entries()) {
    const std::string key = absl::AsciiStrToLower(entry.key());
    if (std::ranges::count(kLeftOut, key) + std::ranges::count(kGraphFileKeys, key) != 0) continue;
    settings.push_back(absl::StrCat(key, "=", spelling_of(entry)));
    if (entry.kind() == Value::Kind::text && std::ranges::count(kKeywordKeys, key) != 0) {
      absl::AsciiStrToLower(&settings.back());
    }
  }
  std::ranges::sort(settings);
  return absl::StrJoin(settings, "\n");
}

std::string identity_of(const LoadedPuzzle& loaded) {
  if (const auto& tokens = loaded.tokens)
    return loaded.settings + board_of(*tokens->graph, tokens->start, tokens->goal);
  if (const auto& variant = loaded.variant)
    return loaded.settings + board_of(*variant->graph, variant->start, variant->goal.colours);
  return loaded.settings;
}

}  // namespace geodesic
