#include "puzzles/input/text/text.h"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_replace.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <new>
#include <span>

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

std::string rounded(double number, double base, std::span<const char* const> units) {
  std::size_t unit = 0;
  for (; number >= base && unit + 1 < units.size(); ++unit) number /= base;
  return absl::StrFormat("%.*f%s", unit == 0 ? 0 : 1, number, units[unit]);
}

}  // namespace

std::string for_shell(const std::string& word) {
  const auto is_plain = [](char letter) {
    return absl::ascii_isalnum(letter) ||
           std::string_view("-_=./,:+").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  return absl::StrCat("'", absl::StrReplaceAll(word, {{"'", R"('\'')"}}), "'");
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 40;
  std::string shown = absl::Utf8SafeCHexEscape(std::string(text.substr(0, kLongest)));
  for (const auto& [bytes, name] : kInvisibleLetters) {
    absl::StrReplaceAll({{bytes, absl::StrCat("<", name, ">")}}, &shown);
  }
  return absl::StrCat("'", shown, text.size() > kLongest ? "...'" : "'");
}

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

std::string rounded_count(double count) {
  return rounded(count, 1000, std::array{"", "k", "M", "G", "T"});
}

std::string rounded_bytes(double bytes) {
  return rounded(bytes, 1024, std::array{" B", " KiB", " MiB", " GiB", " TiB"});
}

std::string counted(const std::string& digits, const std::string& noun) {
  return absl::StrCat(digits, " ", noun, digits == "1" ? "" : "s");
}

}  // namespace geodesic
