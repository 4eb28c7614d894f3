#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <atomic>
#include <functional>
#include <vector>

#include "cli/report/report.h"
#include "puzzles/model/json_text.h"
#include "puzzles/verify/verify.h"
#include "tests/fuzz/fuzz.h"

// The lines of the input name three vertices and a colour. Whatever the names, verify must accept a
// solution in each format that solve writes it in.

namespace geodesic::fuzz {
namespace {

const std::atomic<bool> kNeverInterrupted = false;

void write_and_verify(const std::string& config, const std::vector<Move>& moves) {
  const auto loaded = unless_refused([&] { return parse_puzzle(config, "names"); });
  if (!loaded) return;
  static const Runtime runtime({.threads = 1});
  for (const cli::Format format : {cli::Format::text, cli::Format::json, cli::Format::core}) {
    cli::Output out(-1, kNeverInterrupted);
    const auto report = cli::make_report(format, {out, "names", std::nullopt});
    if (!unless_refused([&] { return report->check(*loaded), true; })) continue;
    Solution solution;
    solution.outcome.set_shortest(moves.size());
    solution.moves = [&](const std::function<void(const Move&)>& visit) {
      for (const Move& move : moves) visit(move);
    };
    report->solution(*loaded, solution, runtime);

    TextFile file(write_file(scratch_path("solution"), out.pending()));
    const auto verdict = unless_refused([&] { return cli::replay(*loaded, file); });
    require(verdict && !verdict->fault, "this is verified:\n" + out.pending());
  }
}

}  // namespace

void try_input(std::string_view input) {
  std::vector<std::string> names = absl::StrSplit(std::string(input), '\n');
  names.resize(4, "red");
  std::vector<std::string> quoted;
  for (std::string& name : names) {
    quoted.push_back(cli::json_string(std::string(absl::StripAsciiWhitespace(name))));
    name = cli::parse_json_string(quoted.back()).value();  // as UTF-8
  }
  const std::string &a = names[0], &b = names[1], &c = names[2];
  if (a == c) return;
  const auto config = [&](const std::string& before, const std::string& after) {
    return absl::StrCat("puzzle = 'tokens'\nedges = [[", quoted[0], ", ", quoted[1], "], [",
                        quoted[1], ", ", quoted[2], "]]\nstart = ", before, quoted[0], after,
                        "\ngoal = ", before, quoted[2], after, "\n");
  };
  write_and_verify(config("[", "]"), {{a, b, ""}, {b, c, ""}});
  write_and_verify(config("{" + quoted[3] + " = [", "]}"), {{a, b, names[3]}, {b, c, names[3]}});
  write_and_verify(config("[", "]") + "rule = 'add-remove'\nthreshold = 1",
                   {{"", c, ""}, {a, "", ""}});
}

}  // namespace geodesic::fuzz
