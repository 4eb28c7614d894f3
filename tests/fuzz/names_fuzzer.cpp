#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <atomic>
#include <vector>

#include "cli/report/report.h"
#include "puzzles/api/verify.h"
#include "puzzles/model/json_text.h"
#include "tests/fuzz/fuzz.h"

// The lines of the input name three vertices and a colour. Whatever the names, verify must accept a
// solution in each format that solve writes it in.

namespace geodesic::fuzz {
namespace {

const std::atomic<bool> kNeverInterrupted = false;

void write_and_verify(const std::string& config) {
  auto loaded = unless_refused([&] { return parse_puzzle(config, "names"); });
  if (!loaded) return;
  const SharedPuzzle puzzle(std::move(*loaded));
  for (const cli::Format format : {cli::Format::text, cli::Format::json, cli::Format::core}) {
    cli::Output out(-1, kNeverInterrupted);
    const auto report = cli::make_report(format, {out, {"names", std::nullopt}});
    if (!unless_refused([&] { return report->check(*puzzle), true; })) continue;
    Answer answer = solve(puzzle, {.request = {.method = Method::bfs}, .runtime = {.threads = 1}});
    report->write(answer);

    const std::string path = write_file(scratch_path("solution"), out.pending());
    const auto verdict = unless_refused([&] { return verify(*puzzle, path); });
    require(verdict && !verdict->fault, "this is verified:\n" + out.pending());
  }
}

}  // namespace

void try_input(std::string_view input) {
  std::vector<std::string> names = absl::StrSplit(std::string(input), '\n');
  names.resize(4, "red");
  std::vector<std::string> quoted;
  for (std::string& name : names) {
    quoted.push_back(json_string(std::string(absl::StripAsciiWhitespace(name))));
    name = parse_json_string(quoted.back()).value();  // as UTF-8
  }
  if (names[0] == names[2]) return;
  const auto config = [&](const std::string& before, const std::string& after) {
    return absl::StrCat("puzzle = 'tokens'\nedges = [[", quoted[0], ", ", quoted[1], "], [",
                        quoted[1], ", ", quoted[2], "]]\nstart = ", before, quoted[0], after,
                        "\ngoal = ", before, quoted[2], after, "\n");
  };
  write_and_verify(config("[", "]"));
  write_and_verify(config("{" + quoted[3] + " = [", "]}"));
  write_and_verify(config("[", "]") + "rule = 'add-remove'\nthreshold = 1");
}

}  // namespace geodesic::fuzz
