#pragma once

#include <filesystem>

#include "engine/work/work_folder.h"
#include "puzzles/api/load.h"

namespace geodesic {

// Opens the folder for one command on one puzzle. If `folder` is for several puzzles, each gets a
// subfolder, and so does each rank of a cluster; all ranks call this together. Throws InputError
// if it holds other work.
std::unique_ptr<WorkFolder> open_work_folder(std::filesystem::path folder, bool is_for_several,
                                             const std::string& command, const LoadedPuzzle& loaded,
                                             const Request& request);

}  // namespace geodesic
