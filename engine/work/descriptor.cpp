#include "engine/work/descriptor.h"

#include <absl/strings/str_cat.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace geodesic {

Descriptor::Descriptor(std::filesystem::path path, int flags)
    : path_(std::move(path)), number_(::open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  if (number_ < 0) fail((flags & O_CREAT) != 0 ? "write" : "open");
}

Descriptor::~Descriptor() { ::close(number_); }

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
  if (::fsync(number_) != 0) fail("write");
}

bool Descriptor::try_lock() const {
  if (::flock(number_, LOCK_EX | LOCK_NB) == 0) return true;
  if (errno != EWOULDBLOCK) fail("lock");
  return false;
}

void Descriptor::fail(const char* action) const {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(),
                          absl::StrCat("cannot ", action, " ", path_.string()));
}

}  // namespace geodesic
