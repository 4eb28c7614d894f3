#include "puzzles/input/text/text_file.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "engine/model/errors.h"

namespace geodesic {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{64} * 1024;
constexpr std::size_t kLongestLine = std::size_t{256} << 20;
constexpr std::uint64_t kMostExpansion = 100;  // lists of edges shrink about tenfold
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// How the binary files that are likeliest to be taken for text begin.
constexpr std::array<std::pair<std::string_view, const char*>, 7> kBinaryFormats{
    {{"PK\x03\x04", "a zip archive or a spreadsheet"},
     {"\xD0\xCF\x11\xE0", "an Excel or Word file"},
     {"BZh91AY", "bzip2 data"},
     {"\3757zXZ", "xz data"},
     {"\x28\xB5\x2F\xFD", "zstd data"},
     {"7z\xBC\xAF", "a 7z archive"},
     {"%PDF-", "a PDF file"}}};

}  // namespace

TextFile::TextFile(const std::filesystem::path& path, std::function<void()> poll)
    : bytes_(std::make_unique<ByteStream>(path, std::move(poll))) {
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
  const std::size_t size = bytes_->read({buffer_.data() + end_, kBlockBytes});
  check_block({buffer_.data() + end_, size});
  end_ += size;
  text_bytes_ += size;
  return size > 0;
}

void TextFile::check_block(std::string_view block) const {
  for (const auto& [magic, format] : kBinaryFormats) {
    if (text_bytes_ > 0 || !block.starts_with(magic)) continue;
    throw InputError(
        absl::StrCat(name(), ": this is ", format,
                     ", which geodesic does not read; give it text, plain or gzipped"));
  }
  if (block.find('\0') != std::string_view::npos) {
    throw InputError(name() +
                     ": not UTF-8 text: it holds zero bytes, as UTF-16 and binary files do; save "
                     "it as plain text in UTF-8");
  }
  // One line of graph6 may be nearly all zeros, and shrink far more than other text.
  if (text_bytes_ > kLongestLine + kMostExpansion * bytes_->bytes_read()) {
    throw InputError(absl::StrCat(name(), ": its gzip data unpacks to more than ", kMostExpansion,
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
  while (const auto line = next_whole_line()) {
    if (const std::string_view text = trimmed(*line); !text.empty()) return text;
  }
  return std::nullopt;
}

std::optional<std::string_view> TextFile::next_whole_line() {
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
    const std::string_view line(buffer_.data() + next_, length);
    ++line_;
    next_ += length;
    if (next_ < end_) ending_ = buffer_[next_++];
    return line;
  }
  return std::nullopt;
}

void TextFile::fail(const std::string& cause) const {
  fail_at(line_, line_ == 0 ? "the file is empty" : cause);
}

void TextFile::fail_at(std::uint64_t line, const std::string& cause) const {
  throw InputError(absl::StrCat(name(), ":", std::max<std::uint64_t>(line, 1), ": ", cause));
}

std::string extension_of(const std::filesystem::path& path) {
  const std::filesystem::path name = absl::AsciiStrToLower(path.filename().string());
  return (name.extension() == ".gz" ? name.stem() : name).extension();
}

}  // namespace geodesic
