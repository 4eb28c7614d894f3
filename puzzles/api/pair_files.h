#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "puzzles/families/tokens/model/tokens.h"

// A puzzle may take three files: NAME.toml, NAME.col and NAME.dat. The user names only one of them.

namespace geodesic {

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
