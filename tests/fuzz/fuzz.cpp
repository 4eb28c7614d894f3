#include "tests/fuzz/fuzz.h"

#include <absl/strings/str_replace.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iostream>
#include <sstream>

namespace geodesic::fuzz {
namespace {

namespace fs = std::filesystem;

struct ScratchFolder {
  ScratchFolder() { fs::create_directories(path); }
  ScratchFolder(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  fs::path path = fs::temp_directory_path() / ("geodesic-fuzz-" + std::to_string(getpid()));
};

}  // namespace

void require(bool holds, const std::string& property) {
  if (holds) return;
  std::cerr << "This does not hold: " << property << '\n';
  std::abort();
}

fs::path scratch_path(const std::string& name) {
  static const ScratchFolder folder;
  return folder.path / name;
}

std::string write_file(const fs::path& path, std::string_view bytes) {
  require((std::ofstream(path) << bytes << std::flush).good(), "a scratch file can be written");
  return path;
}

std::string read_file(const fs::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path).rdbuf();
  return bytes.str();
}

std::string as_saved_on_windows(std::string_view text) {
  const std::string mark = "\xEF\xBB\xBF";
  if (text.starts_with(mark)) text.remove_prefix(mark.size());
  return mark + "\r\n" + absl::StrReplaceAll(std::string(text), {{"\n", "\r\n"}});
}

std::string_view Choices::bytes(std::size_t most) {
  const std::string_view taken = rest_.substr(0, most);
  rest_.remove_prefix(taken.size());
  return taken;
}

std::uint64_t Choices::number(std::size_t size) {
  std::uint64_t result = 0;
  std::ranges::copy(bytes(size), reinterpret_cast<char*>(&result));
  return result;
}

void Choices::change(std::uint64_t& word) {
  switch (below(4)) {
    case 0:
      word = number(1);
      break;
    case 1:
      word += number(1) - 128;
      break;
    case 2:
      word ^= std::uint64_t{1} << below(64);
      break;
    default:
      word = number(sizeof word);
  }
}

void Choices::change(std::string& text) {
  std::uint64_t word = 0;
  const std::size_t kind = below(3);
  if (kind == 0 || text.size() < sizeof word) {
    text.resize(below(text.size() + 64));
  } else if (kind == 1) {
    char& letter = one_of(text);
    letter = static_cast<char>(letter ^ number(1));
  } else {
    char* const place = &text[below(text.size() / sizeof word) * sizeof word];
    std::memcpy(&word, place, sizeof word);
    change(word);
    std::memcpy(place, &word, sizeof word);
  }
}

}  // namespace geodesic::fuzz

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  geodesic::fuzz::try_input({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
