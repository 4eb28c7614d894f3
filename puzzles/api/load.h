#pragma once

#include <any>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "puzzles/families/permutations/twsearch.h"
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
  std::string family = {};
  std::vector<std::string> overrides = {};
  std::any model = {};  // the Hanoi, Tiles or Permutations, for certificates
  bool lacks_start = false, lacks_goal = false;
  std::string description = {};

  // How tokens move, as a config names it. Empty for other families.
  std::string rule() const;

  // Throws InputError if it was read without a start or a goal, as explore allows.
  void require_ends() const;
};

std::string version();

// All throw InputError with file, line and cause. Each override is "KEY=VALUE", as --set takes it.

// A config, a definition of twsearch or a board of tiles. The path "-" is standard input. Where
// there is no such file, it may be the name of an example.
LoadedPuzzle load_puzzle(const std::filesystem::path& path,
                         const std::vector<std::string>& overrides = {});

// A CoRe Challenge pair: a DIMACS graph, and a file of the start and the goal.
LoadedPuzzle load_core_pair(const std::filesystem::path& graph, const std::filesystem::path& tokens,
                            const std::vector<std::string>& overrides = {});

// `origin` names the text in messages, and files that it names are relative to origin's folder.
LoadedPuzzle parse_puzzle(const std::string& text, const std::filesystem::path& origin,
                          const std::vector<std::string>& overrides = {});

// Only explore can do without one, and for tokens even without a start.
enum class Goal { required, optional };

// The two halves of load_puzzle(). Files that the config names are relative to `folder`.
Value load_config(const std::filesystem::path& path, const std::vector<std::string>& overrides,
                  const Paragraph* scramble = nullptr);
LoadedPuzzle read_puzzle(const Value& config, const std::filesystem::path& folder,
                         const std::vector<std::string>& overrides = {},
                         Goal goal = Goal::required);

// The file that a config names as its graph.
std::optional<std::filesystem::path> graph_file_of(const Value& config,
                                                   const std::filesystem::path& folder);

// Text that differs between puzzles whose states, moves, start or goal do. Comments, titles, the
// order of keys and the names of files are not in it.
std::string identity_of(const LoadedPuzzle& loaded);

// The files of one puzzle, as the user named them.
struct Source {
  std::string config;                // a TOML config, or the tokens of a CoRe Challenge pair
  std::optional<std::string> graph;  // of a pair
  std::shared_ptr<const Paragraph> scramble = nullptr;  // if `config` is a definition of twsearch
};

LoadedPuzzle load_source(const Source& source, const std::vector<std::string>& overrides,
                         Goal goal);

// Whether the extension is that of a graph or of its tokens.
bool is_pair_file(const std::string& file);

// Groups a command's files into puzzles by their extensions. A pair may come in either order, and
// one graph may be followed by several token files. A .tws file is a puzzle for each scramble
// in the .scr files after it. Throws InputError for half of a pair.
std::vector<Source> sources_in(const std::vector<std::string>& files);

// Throws InputError if writing `output` would replace `input`.
void check_spared(const std::filesystem::path& input, const std::filesystem::path& output);

}  // namespace geodesic
