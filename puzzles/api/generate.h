#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/runtime/runtime.h"
#include "puzzles/generate/spec/spec.h"

namespace geodesic {

// Without `files`, `graphs` or `random`, it searches for a board that meets the spec.
struct GenerateOptions {
  Spec spec = {};
  std::vector<std::string> files = {};  // of a puzzle whose board is kept
  std::vector<std::string> overrides = {};
  std::optional<std::string> graphs = std::nullopt;
  std::optional<RandomShape::Kind> random = std::nullopt;
  std::optional<std::uint64_t> edges = std::nullopt;
  std::optional<std::uint64_t> scramble = std::nullopt;
  std::optional<std::size_t> pack = std::nullopt;
  std::optional<std::string> output = std::nullopt;

  // For the record in the file: the command line's words for the options, but for --steps.
  std::vector<std::string> words = {};
};

struct GeneratedConfig {
  Integer moves;
  bool optimal = true;                 // if not, it is only known to be solvable in so many
  bool hardest = false;                // proven, of the board or of the graphs that were given
  std::optional<std::uint64_t> steps;  // that make it again
  std::string summary;                 // "25 moves", with what else is known of them

  std::vector<std::string> files;
  std::string text;  // if there is no output
};

struct Generation {
  std::vector<GeneratedConfig> configs;
  std::string shortfall;  // if the request was not met: what is missing
  std::optional<Limit> limit;
  int threads = 0;
  double seconds = 0;
};

// A search that is given no steps and no time limit ends after 60 s. Throws InputError for what
// cannot be made, or cannot be written where the options say.
Generation generate(const GenerateOptions& options, RuntimeSettings settings = {});

}  // namespace geodesic
