#pragma once

#include <absl/strings/str_replace.h>

#include <string>

namespace geodesic {

// A user's text as a cell of RFC 4180. An apostrophe keeps a spreadsheet from taking it for a
// formula.
inline std::string csv_text(std::string text) {
  if (text.find_first_of("=+-@\t\r") == 0) text.insert(text.begin(), '\'');
  if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
  return '"' + absl::StrReplaceAll(text, {{"\"", "\"\""}}) + '"';
}

}  // namespace geodesic
