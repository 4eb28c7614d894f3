#pragma once

#include <filesystem>

#include "engine/cluster/cluster.h"

namespace geodesic::cli {

// Where in the user's work folder this process keeps its files: a subfolder for a rank, and all of
// it if `cluster` is null. Throws InputError if it holds the work of another number of ranks, whose
// states lie elsewhere. All ranks call it together.
std::filesystem::path folder_of_rank(const std::filesystem::path& folder, Cluster* cluster);

}  // namespace geodesic::cli
