#pragma once

#include <absl/functional/function_ref.h>

#include <filesystem>
#include <iosfwd>
#include <string_view>
#include <vector>

// A file is replaced by a whole one, or else left as it was. A device or a pipe is written in
// place. Failures throw std::system_error, which names the file and the cause.

namespace geodesic {

// Files that belong together. They are drafts until commit(), so a full disk replaces none.
class WholeFiles {
 public:
  using Write = absl::FunctionRef<void(std::ostream&)>;

  WholeFiles() = default;
  WholeFiles(const WholeFiles&) = delete;
  ~WholeFiles() { discard(); }

  void add(const std::filesystem::path& path, Write write);
  void add(const std::filesystem::path& path, std::string_view text);

  // Makes an empty draft for `path`, and returns where to write it.
  std::filesystem::path add_draft(const std::filesystem::path& path);

  // When it returns, the files would survive a power cut.
  void commit();
  void discard();

 private:
  struct Draft {
    std::filesystem::path path, target, name;  // the name is the caller's for the target
  };

  std::vector<Draft> drafts_;
};

void write_whole_file(const std::filesystem::path& path, WholeFiles::Write write);
void write_whole_file(const std::filesystem::path& path, std::string_view text);

// Throws InputError if no file could be written there: better found before a search than after it.
void check_writable(const std::filesystem::path& path);

}  // namespace geodesic
