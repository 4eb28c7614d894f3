#pragma once

#include <filesystem>
#include <string>

#include "engine/store/whole_file.h"

namespace geodesic::cli {

// Throws InputError if no file could be written there: better found before a search than after it.
void check_writable(const std::filesystem::path& path);

void write_whole_file(const std::filesystem::path& path, const std::string& text);

}  // namespace geodesic::cli
