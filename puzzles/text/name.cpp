#include "puzzles/text/name.h"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <new>

#include "puzzles/text/excerpt.h"

namespace geodesic {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

// With no room for the result, it only checks and counts.
bool is_utf8(std::string_view text) {
  return utf8proc_decompose(bytes_of(text), std::ssize(text), nullptr, 0, {}) >= 0;
}

std::string normalized(const std::string& name, int options) {
  const auto plain_space = [](utf8proc_int32_t letter, void* /*data*/) {
    return utf8proc_category(letter) == UTF8PROC_CATEGORY_ZS ? ' ' : letter;
  };
  utf8proc_uint8_t* mapped = nullptr;
  const auto length = utf8proc_map_custom(
      bytes_of(name), std::ssize(name), &mapped,
      static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_IGNORE | options), plain_space,
      nullptr);
  const absl::Cleanup free_mapped = [mapped] { std::free(mapped); };
  if (length < 0) throw std::bad_alloc();
  std::string look(reinterpret_cast<const char*>(mapped));
  absl::RemoveExtraAsciiWhitespace(&look);
  return look;
}

}  // namespace

std::optional<std::string> fault_in_name(std::string_view name) {
  if (name.empty()) return "a name cannot be empty";
  if (std::ranges::any_of(name, absl::ascii_iscntrl)) {
    return "a name cannot hold a line break, a tab or another control character";
  }
  if (!is_utf8(name)) return "a name is not in UTF-8; save the text as UTF-8";
  for (const auto& [letter, description] : kInvisibleLetters) {  // they would make two names of one
    if (name.starts_with(letter) || name.ends_with(letter)) {
      return absl::StrCat("the name '", std::string(name), "' begins or ends with a ", description);
    }
  }
  return std::nullopt;
}

std::string as_seen(const std::string& name) { return normalized(name, 0); }

std::string as_seen_in_any_case(const std::string& name) {
  const bool is_ascii = std::ranges::all_of(name, absl::ascii_isascii);
  return is_ascii ? absl::AsciiStrToLower(name)
                  : normalized(name, UTF8PROC_CASEFOLD | UTF8PROC_COMPAT);
}

}  // namespace geodesic
