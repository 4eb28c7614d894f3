#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "puzzles/config/wording.h"
#include "puzzles/puzzle.h"

namespace geodesic {

struct LoadedPuzzle {
  std::unique_ptr<Puzzle> puzzle;
  std::optional<Wording> wording;  // if the config words its own text output
};

// Both throw InputError with file, line and cause. Each override is "KEY=VALUE", as --set takes it.

// The path "-" is standard input.
LoadedPuzzle load_puzzle(const std::filesystem::path& path,
                         const std::vector<std::string>& overrides = {});

// `origin` names the text in messages, and files that it names are relative to origin's folder.
LoadedPuzzle parse_puzzle(const std::string& text, const std::filesystem::path& origin,
                          const std::vector<std::string>& overrides = {});

}  // namespace geodesic
