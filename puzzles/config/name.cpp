#include "puzzles/config/name.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <boost/locale/encoding_utf.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace geodesic {
namespace {

// These come along when text is pasted or files are joined, and would make two names of one.
constexpr std::array<std::pair<std::string_view, const char*>, 3> kInvisible{
    {{"\u00A0", "a no-break space"},
     {"\u200B", "a zero-width space"},
     {"\uFEFF", "a byte order mark"}}};

// The conversion skips the bytes that are not.
bool is_utf8(std::string_view text) {
  return boost::locale::conv::utf_to_utf<char>(text.data(), text.data() + text.size()) == text;
}

}  // namespace

std::optional<std::string> fault_in_name(std::string_view name) {
  if (name.empty()) return "a name cannot be empty";
  if (std::ranges::any_of(name, absl::ascii_iscntrl)) {
    return "a name cannot hold a line break, a tab or another control character";
  }
  if (!is_utf8(name)) return "a name is not in UTF-8; save the text as UTF-8";
  for (const auto& [letter, description] : kInvisible) {
    if (name.starts_with(letter) || name.ends_with(letter)) {
      return absl::StrCat("the name '", std::string(name), "' begins or ends with ", description);
    }
  }
  return std::nullopt;
}

}  // namespace geodesic
