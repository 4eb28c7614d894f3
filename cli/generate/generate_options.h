#pragma once

#include <optional>
#include <string>

#include "puzzles/generate/brief.h"
#include "puzzles/generate/random_shape.h"

namespace geodesic::cli {

struct GenerateOptions {
  Brief brief;
  std::optional<std::string> graphs;
  std::optional<RandomShape::Kind> random;
  std::optional<std::uint64_t> edges;
  std::optional<std::uint64_t> scramble;
  std::optional<std::size_t> pack;

  // The options above as they were given, but for --steps.
  std::vector<std::string> words;
};

}  // namespace geodesic::cli
