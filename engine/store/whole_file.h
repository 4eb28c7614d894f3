#pragma once

#include <absl/functional/function_ref.h>

#include <filesystem>
#include <iosfwd>

namespace geodesic {

// Replaces the file at `path` by what `write` writes, or else leaves it as it was. A device or a
// pipe is written in place. Throws std::system_error, which names the file and the cause.
void write_whole_file(const std::filesystem::path& path,
                      absl::FunctionRef<void(std::ostream&)> write);

}  // namespace geodesic
