#include "puzzles/text/excerpt.h"

#include <absl/strings/escaping.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>

namespace geodesic {

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 40;
  std::string shown = absl::Utf8SafeCHexEscape(std::string(text.substr(0, kLongest)));
  for (const auto& [bytes, name] : kInvisibleLetters) {
    absl::StrReplaceAll({{bytes, absl::StrCat("<", name, ">")}}, &shown);
  }
  return absl::StrCat("'", shown, text.size() > kLongest ? "...'" : "'");
}

}  // namespace geodesic
