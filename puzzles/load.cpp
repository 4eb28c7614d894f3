#include "puzzles/load.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include "engine/core/input_error.h"
#include "puzzles/config/read_wording.h"
#include "puzzles/config/suggest.h"
#include "puzzles/config/toml.h"
#include "puzzles/graph/graph_file.h"
#include "puzzles/hanoi/config.h"
#include "puzzles/hanoi/puzzle.h"
#include "puzzles/identity.h"
#include "puzzles/tiles/config.h"
#include "puzzles/tiles/puzzle.h"
#include "puzzles/tokens/core_pair.h"
#include "puzzles/tokens/puzzle.h"
#include "puzzles/tokens/variants/config.h"
#include "puzzles/tokens/variants/puzzle.h"
#include "puzzles/towers/config.h"
#include "puzzles/towers/puzzle.h"

namespace geodesic {
namespace {

std::string read_family(const Value& config) {
  if (const Value* family = config.find("puzzle")) {
    return family->keyword({"hanoi", "tokens", "tiles"});
  }
  if (config.entries().empty()) config.fail("the config is empty; it needs the key 'puzzle'");
  for (const Value& entry : config.entries()) {
    if (nearest(entry.key(), {"puzzle"})) {
      entry.fail("unknown key '" + entry.key() + "'; did you mean 'puzzle'?");
    }
  }
  config.fail(R"(the key 'puzzle' is missing; set it to "hanoi", "tokens" or "tiles")");
}

// Nothing reads this table, and a key added at the end of a generated config falls into it.
void refuse_keys_in_record(const Value& config) {
  const Value* record = config.find("generated");
  if (record == nullptr) return;
  for (const Value& entry : record->entries()) {
    const std::string key = absl::AsciiStrToLower(entry.key());
    if (key != "optimum" && key != "at_most" && key != "command") entry.fail_inside(*record);
  }
}

LoadedPuzzle with_tokens(const Variant& variant) {
  if (const auto tokens = variant.plain()) return {make_puzzle(*tokens), std::nullopt, tokens};
  return {make_puzzle(variant), std::nullopt, std::nullopt, std::nullopt,
          std::make_shared<const Variant>(variant)};
}

LoadedPuzzle read_by_family(const Value& config, const std::filesystem::path& folder) {
  const std::string family = read_family(config);
  if (family == "tokens") return with_tokens(read_variant(config, folder));
  if (family == "hanoi" && is_hanoi_variant(config)) {
    return {make_puzzle(read_towers(config)), std::nullopt, std::nullopt};
  }
  return {family == "hanoi" ? make_puzzle(read_hanoi(config)) : make_puzzle(read_tiles(config)),
          std::nullopt, std::nullopt};
}

}  // namespace

bool LoadedPuzzle::adds_and_removes() const {
  return variant && variant->rule == Variant::Rule::add_remove;
}

Value load_config(const std::filesystem::path& path, const std::vector<std::string>& overrides) {
  TextFile file(path);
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
  return read_puzzle(load_config(path, overrides), path.parent_path());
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
  return loaded;
}

LoadedPuzzle parse_puzzle(const std::string& text, const std::filesystem::path& origin,
                          const std::vector<std::string>& overrides) {
  return read_puzzle(parse_toml(text, origin, overrides), origin.parent_path());
}

std::optional<std::filesystem::path> graph_file_of(const Value& config,
                                                   const std::filesystem::path& folder) {
  const Value* graph = config.find("graph");
  if (graph == nullptr || graph->kind() != Value::Kind::text) return std::nullopt;
  return folder / trimmed(graph->text());
}

LoadedPuzzle read_puzzle(const Value& config, const std::filesystem::path& folder) {
  refuse_keys_in_record(config);
  LoadedPuzzle loaded = read_by_family(config, folder);
  loaded.wording =
      read_wording(config, loaded.puzzle->piece_kind().name, loaded.adds_and_removes());
  if (const Value* title = config.find("title")) loaded.title = title->name();
  loaded.settings = settings_of(config);
  loaded.graph_file = graph_file_of(config, folder);
  return loaded;
}

}  // namespace geodesic
