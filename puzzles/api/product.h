#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/model/outcome.h"
#include "engine/runtime/runtime.h"
#include "puzzles/api/generate.h"
#include "puzzles/families/tokens/model/tokens.h"
#include "puzzles/generate/grade.h"
#include "puzzles/input/config/toml.h"

namespace geodesic {

// A generated puzzle, ready to be written.
struct Product {    // NOLINT(bugprone-exception-escape): freeing a JSON document allocates
  Document config;  // of tokens, it may lack the graph
  std::optional<Tokens> tokens;                                    // if they follow the plain rules
  std::optional<std::filesystem::path> graph_file = std::nullopt;  // that holds the graph already

  Integer moves = 0;
  bool optimal = true;
  bool hardest = false;
  std::optional<std::uint64_t> steps = std::nullopt;
  std::optional<Grade> grade = std::nullopt;
};

// New ends for the puzzle in options.files, if it finds any.
std::optional<Product> pick_ends(const GenerateOptions& options, Runtime& runtime);

// Throws InputError if what the options ask for could not be written where they say.
void check_destination(const GenerateOptions& options);

// Throws InputError if the output would replace this file.
void check_not_replaced(const std::filesystem::path& input, const GenerateOptions& options);

// Writes the product that is number `index`, from 0, of those asked for.
GeneratedConfig deliver(Product product, std::size_t index, const GenerateOptions& options,
                        Poll poll);

// A puzzle may take three files: NAME.toml, NAME.col and NAME.dat. The user names only one of them.

// Throws InputError if writing the pair would replace a file that is neither `named` nor as it was
// generated, or would change the graph under another config.
void check_pair_beside(const std::filesystem::path& named);

// Writes the graph, the positions of plain tokens, and `config` unless that is empty: all or none.
// Returns the files. `comment` follows the mark.
std::vector<std::string> write_pair_beside(const std::filesystem::path& named, const Tokens& tokens,
                                           const std::string& comment, const std::string& config,
                                           Poll poll);

// The files of the graph, and of its start and goal.
std::filesystem::path graph_beside(const std::filesystem::path& named);
std::filesystem::path positions_beside(const std::filesystem::path& named);

}  // namespace geodesic
