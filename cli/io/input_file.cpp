#include "cli/io/input_file.h"

#include <absl/strings/str_cat.h>
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <string_view>
#include <system_error>

#include "engine/core/input_error.h"
#include "engine/core/limit.h"

namespace geodesic::cli {
namespace {

constexpr std::size_t kBufferBytes = std::size_t{64} * 1024;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

}  // namespace

InputFile::InputFile(const std::string& path, const std::atomic<bool>& interrupted)
    : name_(path == "-" ? "<stdin>" : path),
      interrupted_(interrupted),
      buffer_(kBufferBytes),
      descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY)) {
  if (descriptor_ < 0) fail();
}

InputFile::~InputFile() { close(descriptor_); }

void InputFile::fail() const {
  if (interrupted_) throw LimitReached(Limit::interrupt);
  const std::string cause = std::generic_category().message(errno);
  throw InputError(absl::StrCat(name_, ": cannot be read: ", cause));
}

InputFile::int_type InputFile::underflow() {
  char* const begin = buffer_.data();
  const ssize_t size = interrupted_ ? -1 : read(descriptor_, begin, buffer_.size());
  if (size < 0) fail();
  if (size == 0) return traits_type::eof();
  const bool first = eback() == nullptr;
  const bool marked = first && std::string_view(begin, size).starts_with(kByteOrderMark);
  setg(begin, begin + (marked ? kByteOrderMark.size() : 0), begin + size);
  return sgetc();
}

}  // namespace geodesic::cli
