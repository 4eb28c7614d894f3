#include "cli/io/whole_file.h"

#include <unistd.h>

#include <cerrno>
#include <ostream>
#include <system_error>

#include "engine/core/input_error.h"

namespace geodesic::cli {

void check_writable(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  const auto refuse = [&](const std::string& cause) {
    throw InputError("cannot write " + path.string() + ": " + cause);
  };
  if (path.empty()) throw InputError("the name of the file to write is empty");
  const fs::path folder = fs::absolute(path).parent_path();
  std::error_code unreadable;
  if (fs::is_directory(path, unreadable)) refuse("it is a folder");
  if (!fs::is_directory(folder, unreadable)) refuse("its folder does not exist");
  if (access((fs::exists(path, unreadable) ? path : folder).c_str(), W_OK) != 0) {
    refuse(std::generic_category().message(errno));
  }
}

void write_whole_file(const std::filesystem::path& path, const std::string& text) {
  geodesic::write_whole_file(path, [&](std::ostream& out) { out << text; });
}

}  // namespace geodesic::cli
