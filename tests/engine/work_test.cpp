#include "tests/engine/work_test.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <fstream>
#include <limits>
#include <sstream>

namespace {

constexpr std::int64_t kNever = std::numeric_limits<std::int64_t>::max();
std::atomic<std::int64_t> calls_until_full = kNever;

bool is_full() {
  if (calls_until_full-- > 0) return false;
  errno = ENOSPC;
  return true;
}

}  // namespace

// These take the place of the C library's in this executable. No test needs a real sync.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" ssize_t pwrite(int file, const void* bytes, size_t count, off_t offset) {
  return is_full() ? -1 : syscall(SYS_pwrite64, file, bytes, count, offset);
}
extern "C" int fsync(int /*file*/) { return is_full() ? -1 : 0; }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace geodesic {

void WorkTest::SetUp() {
  std::string name = testing::TempDir() + "geodesic-XXXXXX";
  ASSERT_NE(mkdtemp(name.data()), nullptr);
  place_ = name;
}

void WorkTest::TearDown() {
  make_room();
  std::filesystem::remove_all(place_);
}

WorkTest::Contents WorkTest::contents() const {
  Contents found;
  for (const auto& entry : std::filesystem::directory_iterator(place_)) {
    std::ostringstream bytes;
    bytes << std::ifstream(entry.path()).rdbuf();
    found[entry.path().filename()] = bytes.str();
  }
  return found;
}

void WorkTest::put(const std::string& name, const std::string& bytes) const {
  std::filesystem::remove(place_ / name);  // some file systems sync a file that is truncated
  std::ofstream(place_ / name) << bytes;
}

void WorkTest::fill_disk_after(std::int64_t calls) { calls_until_full = calls; }

void WorkTest::make_room() { calls_until_full = kNever; }

}  // namespace geodesic
