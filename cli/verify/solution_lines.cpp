#include "cli/verify/solution_lines.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include "engine/core/input_error.h"

namespace geodesic::cli {
namespace {

// Room for a token on every vertex of the largest graph.
constexpr std::size_t kLongestLine = std::size_t{16} << 20;

}  // namespace

void SolutionLines::advance() {
  for (line_.clear(); line_.empty() && file_.sgetc() != EOF;) {
    ++number_;
    for (int letter = file_.sbumpc(); letter != EOF && letter != '\n'; letter = file_.sbumpc()) {
      if (letter == '\r' && file_.sgetc() != '\n') break;
      line_ += static_cast<char>(letter);
      if (line_.size() <= kLongestLine) continue;
      fail(absl::StrCat("the line is longer than ", kLongestLine >> 20, " MiB"));
    }
    absl::StripAsciiWhitespace(&line_);
    if (line_.starts_with('#')) line_.clear();
  }
}

void SolutionLines::fail(const std::string& cause) const {
  throw InputError(absl::StrCat(file_.name(), ":", number_, ": ", cause));
}

void SolutionLines::fail_file(const std::string& cause) const {
  throw InputError(absl::StrCat(file_.name(), ": ", cause));
}

}  // namespace geodesic::cli
