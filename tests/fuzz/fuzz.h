#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "engine/model/errors.h"

namespace geodesic::fuzz {

// Each fuzzer defines this. An exception that escapes is a finding.
void try_input(std::string_view input);

// Aborts, which makes libFuzzer keep the input.
void require(bool holds, const std::string& property);

// Nothing, if `read` refuses its input in the documented way.
template <class Read>
auto unless_refused(Read read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// A path in a folder that lasts as long as the process.
std::filesystem::path scratch_path(const std::string& name);

// Returns the path of the file.
std::string write_file(const std::filesystem::path& path, std::string_view bytes);
std::string read_file(const std::filesystem::path& path);

// The text as Windows might save it: with a byte order mark, a blank line and CRLF.
std::string as_saved_on_windows(std::string_view text);

// An input that is read as a series of decisions. Past its end they are all zero.
class Choices {
 public:
  explicit Choices(std::string_view input) : rest_(input) {}

  std::string_view bytes(std::size_t most);
  std::uint64_t number(std::size_t size);  // in bytes

  std::size_t below(std::size_t end) { return number(end <= 256 ? 1 : 2) % end; }

  template <class Items>
  auto& one_of(Items& items) {
    return items[below(items.size())];
  }

  // How many to make. With more than a few, one of them is all but sure to be refused.
  std::size_t changes() { return 1 + below(3); }

  // Each makes one change.
  void change(std::uint64_t& word);
  void change(std::string& text);

 private:
  std::string_view rest_;
};

}  // namespace geodesic::fuzz
