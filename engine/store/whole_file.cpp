#include "engine/store/whole_file.h"

#include <absl/strings/str_cat.h>
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <random>
#include <string>
#include <system_error>

#include "engine/model/errors.h"
#include "engine/store/descriptor.h"

namespace geodesic {
namespace {

namespace fs = std::filesystem;

std::string cannot_write(const fs::path& path) { return "cannot write " + path.string(); }

// The name of a draft would mean nothing to the user.
void naming(const fs::path& path, absl::FunctionRef<void()> work) {
  try {
    work();
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), cannot_write(path));
  }
}

// The file that a draft would replace, so that a link stays a link. Empty for a device or a pipe.
fs::path target_of(const fs::path& path) {
  std::error_code told_on_opening;
  const fs::file_status status = fs::status(path, told_on_opening);
  if (fs::is_regular_file(status)) return fs::canonical(path);
  if (status.type() != fs::file_type::not_found) return {};
  const bool dangles = fs::is_symlink(path, told_on_opening);
  return dangles ? target_of(path.parent_path() / fs::read_symlink(path)) : fs::absolute(path);
}

}  // namespace

void WholeFiles::discard() {
  std::error_code ignored;
  for (const Draft& draft : drafts_) fs::remove(draft.path, ignored);
  drafts_.clear();
}

fs::path WholeFiles::add_draft(const fs::path& path) {
  const fs::path target = target_of(path);
  if (target.empty()) return path;
  fs::path file =
      target.parent_path() / absl::StrCat(".geodesic-", absl::Hex(std::random_device()()));
  naming(path, [&] { Descriptor(file, O_WRONLY | O_CREAT | O_EXCL); });
  drafts_.push_back({file, target, path});
  if (fs::exists(target)) {
    std::error_code unsupported;  // as on FAT
    fs::permissions(file, fs::status(target).permissions(), unsupported);
  }
  return file;
}

void WholeFiles::add(const fs::path& path, Write write) {
  std::ofstream out(add_draft(path), std::ios::binary);
  if (out) write(out);
  out.close();
  const int cause = errno;
  if (!out) throw std::system_error(cause, std::generic_category(), cannot_write(path));
}

void WholeFiles::add(const fs::path& path, std::string_view text) {
  add(path, [&](std::ostream& out) { out << text; });
}

void WholeFiles::commit() {
  for (const Draft& draft : drafts_) {
    naming(draft.name, [&] { Descriptor(draft.path, O_RDONLY).sync(); });
  }
  for (const Draft& draft : drafts_) {
    naming(draft.name, [&] { fs::rename(draft.path, draft.target); });
  }
  for (const Draft& draft : drafts_) sync_folder(draft.target.parent_path());
  drafts_.clear();
}

void write_whole_file(const fs::path& path, WholeFiles::Write write) {
  WholeFiles files;
  files.add(path, write);
  files.commit();
}

void write_whole_file(const fs::path& path, std::string_view text) {
  write_whole_file(path, [&](std::ostream& out) { out << text; });
}

void check_writable(const fs::path& path) {
  if (path.empty()) throw InputError("the name of the file to write is empty");
  const auto refuse = [&](const std::string& cause) {
    throw InputError(absl::StrCat(cannot_write(path), ": ", cause));
  };
  const auto check_access = [&](const fs::path& place) {
    if (access(place.c_str(), W_OK) != 0) refuse(std::generic_category().message(errno));
  };
  std::error_code unreadable;
  if (fs::is_directory(path, unreadable)) refuse("it is a folder");
  for (const char* stream : {"/proc/self/fd/1", "/proc/self/fd/2"}) {
    if (fs::is_regular_file(path, unreadable) && fs::equivalent(path, stream, unreadable)) {
      refuse("stdout or stderr goes to that file, and what it holds would be lost");
    }
  }
  const fs::path target = target_of(path);
  if (target.empty() || fs::exists(target)) check_access(path);
  if (target.empty()) return;
  if (!fs::is_directory(target.parent_path())) refuse("its folder does not exist");
  check_access(target.parent_path());  // the draft goes there
}

}  // namespace geodesic
