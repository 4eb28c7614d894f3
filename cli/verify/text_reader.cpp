#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>

#include <cstring>

#include "cli/report/move_text.h"
#include "cli/verify/solution_reader.h"
#include "engine/core/input_error.h"

namespace geodesic::cli {
namespace {

constexpr std::size_t kLongestLine = std::size_t{1} << 20;

// Returns false at the end of the file. A line that is too long is cut one byte past the limit.
bool read_line(InputFile& file, std::string& line) {
  line.clear();
  if (file.sgetc() == EOF) return false;
  while (line.size() <= kLongestLine) {
    const int letter = file.sbumpc();
    if (letter == EOF || letter == '\n') break;
    line += static_cast<char>(letter);
  }
  return true;
}

// The number in "Solved in 25 moves".
StatedLength length_in(const std::string& line) {
  if (!absl::StartsWithIgnoreCase(line, kSolvedLead)) return std::nullopt;
  const std::string rest = line.substr(std::strlen(kSolvedLead));
  const std::string digits = rest.substr(0, rest.find_first_not_of("0123456789"));
  return digits.empty() ? StatedLength() : digits;
}

}  // namespace

StatedLength read_text_solution(InputFile& file, std::uint64_t first_line, const std::string& kind,
                                PlayMove play) {
  StatedLength stated;
  bool has_moves = false;
  std::string line;
  for (std::uint64_t number = first_line; read_line(file, line); ++number) {
    const auto error = [&](const std::string& cause) {
      return InputError(absl::StrCat(file.name(), ":", number, ": ", cause));
    };
    if (line.size() > kLongestLine) throw error("the line is longer than 1 MiB");
    absl::StripAsciiWhitespace(&line);
    if (line.empty() || line.starts_with('#')) continue;
    if (const std::optional<Move> move = parse_move(line, kind)) {
      play(*move);
      has_moves = true;
    } else if (const StatedLength length = length_in(line)) {
      if (stated) throw error("a second solution begins here; verify takes one");
      stated = length;
    } else if (line.starts_with(kUnsolvableLead) || line.starts_with(kStoppedLead)) {
      throw error("this result is not a solution: " + line);
    } else {
      throw error(absl::StrCat(
          "expected a move such as '1. ", kind.empty() ? "" : kind + " NAME: ",
          "FROM -> TO'; verify reads the default text and JSON, not a config's own wording"));
    }
  }
  if (!has_moves && stated != "0") {
    throw InputError(absl::StrCat(file.name(), ": it holds no moves",
                                  stated ? "; was it written with --no-moves?" : ""));
  }
  return stated;
}

}  // namespace geodesic::cli
