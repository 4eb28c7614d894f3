#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/outcome.h"
#include "puzzles/config/write.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic::cli {

// A generated puzzle, ready to be written.
struct Product {    // NOLINT(bugprone-exception-escape): freeing a JSON document allocates
  Document config;  // of tokens, it may lack the graph
  std::optional<Tokens> tokens;                                    // if it is of that family
  std::optional<std::filesystem::path> graph_file = std::nullopt;  // that holds the graph already

  Integer moves = 0;
  bool optimal = true;   // if not, it is only known to be solvable in so many
  bool hardest = false;  // proven, of the board or of the graphs that were given
  std::optional<std::uint64_t> steps = std::nullopt;  // that make it again
};

struct Harvest {
  std::vector<Product> products;
  std::string shortfall = {};  // if the request was not met: what is missing
};

}  // namespace geodesic::cli
