#include "engine/store/descriptor.h"

#include <absl/strings/str_cat.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace geodesic {
namespace {

bool is_unsupported(int error) { return error == EINVAL || error == ENOSYS || error == ENOTSUP; }

}  // namespace

Descriptor::Descriptor(std::filesystem::path path, int flags)
    : path_(std::move(path)), number_(::open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  if (number_ < 0) fail((flags & O_CREAT) != 0 ? "write" : "open");
}

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

bool Descriptor::read_at(std::uint64_t offset, std::span<std::byte> bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count =
        ::pread(number_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count < 0) fail("read");
    if (count == 0) return false;
    done += count;
  }
  return true;
}

void Descriptor::write_at(std::uint64_t offset, std::span<const std::byte> bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t count =
        ::pwrite(number_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count < 0) fail("write");
    done += count;
  }
}

void Descriptor::sync() const {
  if (::fsync(number_) != 0 && !is_unsupported(errno)) fail("write");
}

void Descriptor::close() {
  if (::close(std::exchange(number_, -1)) != 0 && errno != EINTR) fail("write");
}

Descriptor::Lock Descriptor::try_lock() const {
  if (::flock(number_, LOCK_EX | LOCK_NB) == 0) return Lock::taken;
  if (errno == EWOULDBLOCK) return Lock::held_by_another;
  if (errno != ENOLCK && !is_unsupported(errno)) fail("lock");
  return Lock::unsupported;
}

void Descriptor::fail(const char* action) const {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(),
                          absl::StrCat("cannot ", action, " ", path_.string()));
}

void sync_folder(const std::filesystem::path& path) {
  // A folder that may be written but not read cannot be opened.
  if (::access(path.c_str(), R_OK) != 0 && errno == EACCES) return;
  Descriptor(path, O_RDONLY).sync();
}

}  // namespace geodesic
