#include "engine/store/whole_file.h"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_cat.h>

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

namespace geodesic {

void write_whole_file(const std::filesystem::path& path,
                      absl::FunctionRef<void(std::ostream&)> write) {
  namespace fs = std::filesystem;
  const auto write_to = [&](const fs::path& file) {
    std::ofstream out(file, std::ios::binary);
    if (out) write(out);
    out.close();
    if (!out)
      throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
  };
  if (fs::exists(path) && !fs::is_regular_file(path)) return write_to(path);

  const fs::path target = fs::weakly_canonical(path);  // a link stays a link
  const fs::path draft =
      target.parent_path() / absl::StrCat(".geodesic-", absl::Hex(std::random_device()()));
  absl::Cleanup remove_draft = [&] {
    std::error_code ignored;
    fs::remove(draft, ignored);
  };
  write_to(draft);
  fs::rename(draft, target);
  std::move(remove_draft).Cancel();
}

}  // namespace geodesic
