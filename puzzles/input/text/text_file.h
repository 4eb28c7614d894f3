#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "puzzles/input/text/byte_stream.h"

namespace geodesic {

// The text of a file, plain or gzipped, less its byte order mark; "-" is standard input. Whatever
// goes wrong throws InputError.
class TextFile {
 public:
  // `poll` may throw to end the reading. It is called after each block, also one that a signal cut.
  explicit TextFile(
      const std::filesystem::path& path, std::function<void()> poll = [] {});

  // The next line that is not blank, without the spaces around it. It is valid until the next call.
  std::optional<std::string_view> next_line();

  // The same, but blank lines and spaces are kept.
  std::optional<std::string_view> next_whole_line();

  // The next bytes, whatever lines they belong to; none at the end. Valid until the next call.
  std::string_view next_block();

  // All that is left or, if that is more than `most` bytes, enough of it to show so.
  std::string rest(std::size_t most);

  // Before any line is read: the file's first block.
  std::string_view beginning() const { return {buffer_.data() + next_, end_ - next_}; }

  const std::string& name() const { return bytes_->name(); }
  std::uint64_t line() const { return line_; }
  bool line_was_ended() const { return ending_ != 0; }

  [[noreturn]] void fail(const std::string& cause) const;
  [[noreturn]] void fail_at(std::uint64_t line, const std::string& cause) const;

 private:
  bool read_more();
  void check_block(std::string_view block) const;

  std::unique_ptr<ByteStream> bytes_;
  std::vector<char> buffer_;
  std::size_t next_ = 0;
  std::size_t end_ = 0;
  std::uint64_t text_bytes_ = 0;
  std::uint64_t line_ = 0;
  char ending_ = 0;  // of the last line, or 0 if the file ended first
};

// In lower case, and from before any ".gz".
std::string extension_of(const std::filesystem::path& path);

inline bool is_space(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

inline std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

// Removes the first word of `text` and returns it; empty if there is none.
inline std::string_view take_word(std::string_view& text) {
  std::size_t begin = 0;
  while (begin < text.size() && is_space(text[begin])) ++begin;
  std::size_t end = begin;
  while (end < text.size() && !is_space(text[end])) ++end;
  const std::string_view word(text.data() + begin, end - begin);
  text.remove_prefix(end);
  return word;
}

}  // namespace geodesic
