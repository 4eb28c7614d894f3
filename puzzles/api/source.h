#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace geodesic {

// The files of one puzzle, as the user named them.
struct Source {
  std::string config;                // a TOML config, or the tokens of a CoRe Challenge pair
  std::optional<std::string> graph;  // of a pair
};

// Whether the extension is that of a graph or of its tokens.
bool is_pair_file(const std::string& file);

// Groups a command's files into puzzles by their extensions. A pair may come in either order, and
// one graph may be followed by several token files. Throws InputError for half of a pair.
std::vector<Source> sources_in(const std::vector<std::string>& files);

// Throws InputError if writing `output` would replace `input`.
void check_spared(const std::filesystem::path& input, const std::filesystem::path& output);

}  // namespace geodesic
