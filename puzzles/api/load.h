#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "puzzles/families/tokens/model/tokens.h"
#include "puzzles/input/config/value.h"
#include "puzzles/input/config/wording.h"
#include "puzzles/model/puzzle.h"

namespace geodesic {

struct LoadedPuzzle {
  std::unique_ptr<Puzzle> puzzle;
  std::optional<std::string> title = std::nullopt;
  std::optional<Wording> wording = std::nullopt;  // if the config words its own text output
  std::optional<Tokens> tokens = std::nullopt;    // if the puzzle is of that family
  std::optional<std::filesystem::path> graph_file = std::nullopt;
  std::string settings = {};  // all of the config but its graph and what is only for show
};

// All throw InputError with file, line and cause. Each override is "KEY=VALUE", as --set takes it.

// The path "-" is standard input.
LoadedPuzzle load_puzzle(const std::filesystem::path& path,
                         const std::vector<std::string>& overrides = {});

// A CoRe Challenge pair: a DIMACS graph, and a file of the start and the goal.
LoadedPuzzle load_core_pair(const std::filesystem::path& graph, const std::filesystem::path& tokens,
                            const std::vector<std::string>& overrides = {});

// `origin` names the text in messages, and files that it names are relative to origin's folder.
LoadedPuzzle parse_puzzle(const std::string& text, const std::filesystem::path& origin,
                          const std::vector<std::string>& overrides = {});

// The two halves of load_puzzle(). Files that the config names are relative to `folder`.
Value load_config(const std::filesystem::path& path, const std::vector<std::string>& overrides);
LoadedPuzzle read_puzzle(const Value& config, const std::filesystem::path& folder);

// The file that a config names as its graph.
std::optional<std::filesystem::path> graph_file_of(const Value& config,
                                                   const std::filesystem::path& folder);

// Text that differs between puzzles whose states, moves, start or goal do. Comments, titles, the
// order of keys and the names of files are not in it.
std::string identity_of(const LoadedPuzzle& loaded);

}  // namespace geodesic
