#include "puzzles/api/load.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "engine/model/errors.h"
#include "engine/work/work_folder.h"
#include "puzzles/api/examples.h"
#include "puzzles/families/blocks/puzzle.h"
#include "puzzles/families/hanoi/puzzle.h"
#include "puzzles/families/permutations/puzzle.h"
#include "puzzles/families/rules/system.h"
#include "puzzles/families/tiles/puzzle.h"
#include "puzzles/families/tokens/config/config.h"
#include "puzzles/families/tokens/model/tokens.h"
#include "puzzles/families/tokens/puzzle.h"
#include "puzzles/input/config/toml.h"
#include "puzzles/input/config/value.h"
#include "puzzles/input/config/wording.h"
#include "puzzles/input/graphs/formats.h"
#include "puzzles/input/graphs/graph_file.h"

namespace geodesic {
namespace {

constexpr std::size_t kLongestDescription = 2000;  // so that it fits a sheet

const std::vector<std::string> kFamilies{"hanoi",     "tokens",       "tiles", "blocks",
                                         "rush-hour", "permutations", "rules"};

std::string read_family(const Value& config) {
  if (const Value* family = config.find("puzzle")) {
    return family->keyword(kFamilies);
  }
  if (config.entries().empty()) config.fail("the config is empty; it needs the key 'puzzle'");
  for (const Value& entry : config.entries()) {
    if (nearest(entry.key(), {"puzzle"})) {
      entry.fail("unknown key '" + entry.key() + "'; did you mean 'puzzle'?");
    }
  }
  config.fail("the key 'puzzle' is missing; set it to one of " + absl::StrJoin(kFamilies, ", "));
}

constexpr std::array<std::string_view, 7> kRecordKeys{
    "optimum", "at_most", "unique", "choices", "moves_away", "dead_ends", "command"};

// Nothing reads this table, and a key added at the end of a generated config falls into it.
void refuse_keys_in_record(const Value& config) {
  const Value* record = config.find("generated");
  if (record == nullptr) return;
  for (const Value& entry : record->entries()) {
    const std::string key = absl::AsciiStrToLower(entry.key());
    if (std::ranges::count(kRecordKeys, key) == 0) entry.fail_inside(*record);
  }
}

LoadedPuzzle with_tokens(const Tokens& tokens) {
  return {.puzzle = make_puzzle(tokens), .tokens = tokens};
}

template <class Model>
LoadedPuzzle with_model(Model model) {
  LoadedPuzzle loaded{make_puzzle(model)};
  loaded.model = std::move(model);
  return loaded;
}

LoadedPuzzle read_by_family(const Value& config, const std::filesystem::path& folder) {
  const std::string family = read_family(config);
  if (family == "tokens") return with_tokens(read_tokens(config, folder));
  if (family == "hanoi") return with_model(read_hanoi(config));
  if (family == "blocks") return {make_puzzle(read_blocks(config))};
  if (family == "rush-hour") return {make_puzzle(read_rush_hour(config))};
  if (family == "permutations") return with_model(read_permutations(config));
  if (family == "rules") return {make_puzzle(read_rule_system(config))};
  return std::visit([](auto board) { return with_model(std::move(board)); }, read_tiles(config));
}

// A key that is not listed here counts, so a new one cannot be forgotten.
constexpr std::array<std::string_view, 9> kLeftOut{"title",     "description", "output",
                                                   "generated", "positions",   "labels",
                                                   "graph",     "vertices",    "edges"};

// Text under these keys is a keyword, which may be in any case.
constexpr std::array<std::string_view, 10> kKeywordKeys{
    "metric",    "turns",   "puzzle",   "rule",    "arcs",
    "size_rule", "lattice", "blocking", "partial", "anywhere"};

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

}  // namespace

Value load_config(const std::filesystem::path& path, const std::vector<std::string>& overrides,
                  const Paragraph* scramble) {
  if (std::error_code missing; path != "-" && !std::filesystem::exists(path, missing)) {
    if (const Example* example = example_named(path))
      return parse_toml(std::string(example->text), path, overrides);
  }
  TextFile file(path);
  if (extension_of(path) == ".tws")
    return parse_toml(write_toml(read_definition(file, scramble)), file.name(), overrides);
  if (const auto config = config_of_board_file(file))
    return parse_toml(*config, file.name(), overrides);
  std::optional<std::string> format = graph_format_of(file);
  const std::string_view text = file.beginning();
  if (!format && text.find_first_of("=:") == std::string_view::npos) format = "an edge list";
  const bool has_keys = extension_of(path) == ".toml" || format == "JSON";
  try {
    return read_toml(file, overrides);
  } catch (const InputError&) {
    if (!format || has_keys) throw;
    throw InputError(absl::StrCat(file.name(), ": this looks like a graph (", *format,
                                  "), not a config; write a config with ",
                                  R"(puzzle = "tokens", graph = "FILE", a start and a goal)"));
  }
}

LoadedPuzzle load_puzzle(const std::filesystem::path& path,
                         const std::vector<std::string>& overrides) {
  return read_puzzle(load_config(path, overrides), path.parent_path(), overrides);
}

LoadedPuzzle load_core_pair(const std::filesystem::path& graph, const std::filesystem::path& tokens,
                            const std::vector<std::string>& overrides) {
  TextFile graph_file(graph);
  std::vector<std::string> all = overrides;
  if (is_made_for_sliding(graph_file)) all.insert(all.begin(), kSlideSetting);
  const Value settings = parse_toml("", tokens, all);
  LoadedPuzzle loaded = with_tokens(read_core_pair(graph_file, tokens, settings));
  loaded.settings = settings_of(settings);
  loaded.graph_file = graph;
  loaded.family = "tokens";
  loaded.overrides = overrides;
  return loaded;
}

LoadedPuzzle parse_puzzle(const std::string& text, const std::filesystem::path& origin,
                          const std::vector<std::string>& overrides) {
  return read_puzzle(parse_toml(text, origin, overrides), origin.parent_path(), overrides);
}

std::optional<std::filesystem::path> graph_file_of(const Value& config,
                                                   const std::filesystem::path& folder) {
  const Value* graph = config.find("graph");
  if (graph == nullptr || graph->kind() != Value::Kind::text) return std::nullopt;
  return folder / trimmed(graph->text());
}

LoadedPuzzle read_puzzle(const Value& config, const std::filesystem::path& folder,
                         const std::vector<std::string>& overrides, Goal goal) {
  refuse_keys_in_record(config);
  LoadedPuzzle loaded = read_by_family(config, folder);
  loaded.family = read_family(config);
  loaded.lacks_start = loaded.tokens && config.find("start") == nullptr;
  loaded.lacks_goal = config.find("goal") == nullptr &&
                      (loaded.tokens || loaded.family == "blocks" || loaded.family == "rules");
  if (loaded.lacks_start && goal == Goal::required) config.require("start");
  if (loaded.lacks_goal && goal == Goal::required) config.require("goal");
  loaded.wording =
      read_wording(config, loaded.puzzle->piece_kind().name,
                   loaded.tokens && loaded.tokens->rule == Tokens::Movement::add_remove,
                   loaded.puzzle->piece_kind().style);
  if (const Value* title = config.find("title")) loaded.title = title->name();
  if (const Value* description = config.find("description")) {
    loaded.description = description->text();
    if (loaded.description.size() > kLongestDescription)
      description->fail(
          absl::StrCat("a description can have at most ", kLongestDescription, " bytes"));
  }
  loaded.settings = settings_of(config);
  loaded.graph_file = graph_file_of(config, folder);
  loaded.overrides = overrides;
  return loaded;
}

LoadedPuzzle load_source(const Source& source, const std::vector<std::string>& overrides,
                         Goal goal) {
  if (source.graph) return load_core_pair(*source.graph, source.config, overrides);
  return read_puzzle(load_config(source.config, overrides, source.scramble.get()),
                     std::filesystem::path(source.config).parent_path(), overrides, goal);
}

void LoadedPuzzle::require_ends() const {
  if (lacks_start || lacks_goal) throw InputError("this needs a puzzle with a start and a goal");
}

std::string LoadedPuzzle::rule() const {
  if (!tokens) return "";
  return tokens->rule == Tokens::Movement::slide  ? "slide"
         : tokens->rule == Tokens::Movement::jump ? "jump"
                                                  : "add-remove";
}

std::string version() { return GEODESIC_VERSION; }

std::string identity_of(const LoadedPuzzle& loaded) {
  if (const auto& tokens = loaded.tokens)
    return loaded.settings + board_of(*tokens->graph, tokens->start, tokens->goal);
  return loaded.settings;
}

}  // namespace geodesic
