#include "cli/io/quantity.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include <charconv>
#include <cmath>
#include <limits>

#include "engine/model/errors.h"

namespace geodesic::cli {
namespace {

struct Amount {
  double number;
  std::string unit;  // in lower case
};

Amount parse_amount(const std::string& text, const char* example) {
  double number = 0;
  const char* const begin = absl::StripLeadingAsciiWhitespace(text).data();
  const auto [rest, error] = std::from_chars(begin, text.data() + text.size(), number);
  if (error == std::errc::result_out_of_range) throw InputError("it is out of range");
  if (error != std::errc() || !std::isfinite(number)) {
    throw InputError(absl::StrCat("expected a number and a unit, such as ", example));
  }
  if (number <= 0) throw InputError("it must be more than zero");
  return {number, absl::AsciiStrToLower(absl::StripAsciiWhitespace(rest))};
}

}  // namespace

std::uint64_t parse_count(const std::string& text, std::uint64_t least, std::uint64_t most) {
  std::uint64_t count = 0;
  const absl::string_view digits = absl::StripAsciiWhitespace(text);
  const char* const end = digits.data() + digits.size();
  const auto [rest, error] = std::from_chars(digits.data(), end, count);
  if (error != std::errc() || rest != end || count < least || count > most) {
    throw InputError(absl::StrCat("expected a whole number from ", least, " to ", most));
  }
  return count;
}

std::size_t parse_bytes(const std::string& text) {
  auto [bytes, unit] = parse_amount(text, "8G");
  for (const std::string prefix : {"", "k", "m", "g", "t"}) {
    if (unit == prefix || unit == prefix + "b" || (!prefix.empty() && unit == prefix + "ib")) {
      if (bytes < 1) throw InputError("it is less than one byte");
      if (bytes >= static_cast<double>(std::numeric_limits<std::size_t>::max())) {
        throw InputError("it is out of range");
      }
      return static_cast<std::size_t>(bytes);
    }
    bytes *= 1024;
  }
  throw InputError(absl::StrCat("unknown unit '", unit, "'; the units are K, M, G and T"));
}

std::chrono::duration<double> parse_duration(const std::string& text) {
  const auto [number, unit] = parse_amount(text, "90s");
  const std::chrono::duration<double> seconds(number);
  if (unit.empty() || unit == "s") return seconds;
  if (unit == "ms") return seconds / 1000;
  if (unit == "m") return seconds * 60;
  if (unit == "h") return seconds * 3600;
  throw InputError(absl::StrCat("unknown unit '", unit, "'; the units are ms, s, m and h"));
}

}  // namespace geodesic::cli
