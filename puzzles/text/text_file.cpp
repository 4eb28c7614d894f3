#include "puzzles/text/text_file.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <system_error>
#include <utility>

#include "engine/core/input_error.h"

namespace geodesic {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{64} * 1024;
constexpr std::size_t kLongestLine = std::size_t{256} << 20;
constexpr std::int64_t kMostExpansion = 100;  // lists of edges shrink about tenfold
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

[[noreturn]] void fail_to_read(const std::string& name, int status) {
  std::string cause = "its gzip data is damaged";
  if (status == Z_ERRNO) cause = std::generic_category().message(errno);
  if (status == Z_BUF_ERROR) cause = "its gzip data ends early; the file is cut off";
  throw InputError(name + ": cannot be read: " + cause);
}

}  // namespace

TextFile::TextFile(const std::filesystem::path& path, std::function<void()> poll)
    : name_(path == "-" ? "<stdin>" : path),
      poll_(std::move(poll)),
      file_(path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rb"), gzclose) {
  poll_();
  if (!file_) fail_to_read(name_, Z_ERRNO);
  read_more();
  if (beginning().starts_with(kByteOrderMark)) next_ = kByteOrderMark.size();
}

// Keeps the bytes that have not been taken. Returns false at the end of the file.
bool TextFile::read_more() {
  if (next_ > 0) std::memmove(buffer_.data(), buffer_.data() + next_, end_ - next_);
  end_ -= next_;
  next_ = 0;
  if (end_ > kLongestLine) {
    fail_at(line_ + 1, absl::StrCat("the line is longer than ", kLongestLine >> 20, " MiB"));
  }
  buffer_.resize(std::max(buffer_.size(), end_ + kBlockBytes));
  const int size = gzread(file_.get(), buffer_.data() + end_, kBlockBytes);
  poll_();
  int status = Z_OK;
  gzerror(file_.get(), &status);  // gzread's own result does not tell of a stream that ends early
  if (status != Z_OK) fail_to_read(name_, status);
  check_block({buffer_.data() + end_, static_cast<std::size_t>(size)});
  end_ += size;
  return size > 0;
}

void TextFile::check_block(std::string_view block) const {
  if (block.find('\0') != std::string_view::npos) {
    throw InputError(name_ +
                     ": not UTF-8 text: it holds zero bytes, as UTF-16 and binary files do; save "
                     "it as plain text in UTF-8");
  }
  // One line of graph6 may be nearly all zeros, and shrink far more than other text.
  const std::int64_t past_one_line = gztell(file_.get()) - std::int64_t{kLongestLine};
  const std::int64_t packed = past_one_line > 0 ? gzoffset(file_.get()) : -1;  // -1 for a pipe too
  if (packed >= 0 && past_one_line / kMostExpansion > packed) {
    throw InputError(absl::StrCat(name_, ": its gzip data unpacks to more than ", kMostExpansion,
                                  " times its size; if that is right, unpack it first"));
  }
}

std::string_view TextFile::next_block() {
  if (next_ == end_) read_more();
  const std::string_view block = beginning();
  next_ = end_;
  return block;
}

std::string TextFile::rest(std::size_t most) {
  std::string text;
  for (std::string_view block; text.size() <= most && !(block = next_block()).empty();) {
    text += block;
  }
  return text;
}

std::optional<std::string_view> TextFile::next_line() {
  while (next_ < end_ || read_more()) {
    if (std::exchange(ending_, 0) == '\r' && buffer_[next_] == '\n') {
      ++next_;
      continue;
    }
    std::size_t length = 0;
    do {
      const char* const begin = buffer_.data() + next_;
      const auto ends_line = [](char letter) { return letter == '\n' || letter == '\r'; };
      length = std::find_if(begin + length, begin + (end_ - next_), ends_line) - begin;
    } while (next_ + length == end_ && read_more());
    const std::string_view line = trimmed({buffer_.data() + next_, length});
    ++line_;
    next_ += length;
    if (next_ < end_) ending_ = buffer_[next_++];
    if (!line.empty()) return line;
  }
  return std::nullopt;
}

void TextFile::fail(const std::string& cause) const {
  fail_at(line_, line_ == 0 ? "the file is empty" : cause);
}

void TextFile::fail_at(std::uint64_t line, const std::string& cause) const {
  throw InputError(absl::StrCat(name_, ":", std::max<std::uint64_t>(line, 1), ": ", cause));
}

std::string extension_of(const std::filesystem::path& path) {
  const std::filesystem::path name = absl::AsciiStrToLower(path.filename().string());
  return (name.extension() == ".gz" ? name.stem() : name).extension();
}

}  // namespace geodesic
