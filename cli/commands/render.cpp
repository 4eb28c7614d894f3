#include <absl/strings/ascii.h>

#include <filesystem>

#include "cli/commands/commands.h"
#include "cli/commands/search.h"
#include "engine/core/input_error.h"
#include "engine/store/whole_file.h"
#include "puzzles/render/dot.h"
#include "puzzles/render/page.h"
#include "puzzles/render/picture.h"

namespace geodesic::cli {
namespace {

// A page is of use without its optimum, so the search does not keep the user waiting for ever.
constexpr std::chrono::seconds kDefaultSearchTime{30};

std::string make_picture(const Job& job, const std::string& title) {
  Search search(job, /*notices=*/false);
  const Puzzle& puzzle = *job.loaded.puzzle;
  const Scene scene = puzzle.scene(search.runtime());
  return draw_picture(scene, puzzle.problem(), title, search.runtime());
}

std::string make_state_graph(const Job& job, const std::string& title) {
  Search search(job, /*notices=*/false);
  return draw_state_graph(*job.loaded.puzzle, title, search.runtime());
}

// The time limit is for the search alone, and a limit leaves a page that says what it lacks.
std::string make_level(const Job& job, const std::string& title) {
  const Puzzle& puzzle = *job.loaded.puzzle;
  Options options = job.options;
  const Job own{options, job.console, job.loaded, job.report, job.label};
  options.runtime.time_limit = std::nullopt;
  Level level(puzzle, title, Search(own, /*notices=*/false).runtime());

  options.runtime.time_limit = job.options.runtime.time_limit.value_or(kDefaultSearchTime);
  Search search(own, /*notices=*/false);
  Solution solution;
  search.run(solution.outcome, [&] { solution = puzzle.solve(options.request, search.runtime()); });
  limit_met_by([&] { level.learn(solution); });
  if (job.console.interrupted) throw LimitReached(Limit::interrupt);
  if (!options.quiet) {
    for (const std::string& note : level.shortcomings()) {
      job.console.messages.notice(job.label + note);
    }
  }
  return level.json();
}

auto maker_for(const std::string& extension) {
  if (extension == ".svg") return make_picture;
  if (extension == ".dot" || extension == ".gv") return make_state_graph;
  if (extension == ".html" || extension == ".htm") return make_level;
  throw InputError(
      "render needs --output FILE.svg for a picture, FILE.html for a playable page, or FILE.dot "
      "for the state graph");
}

}  // namespace

ExitCode run_render(const Options& options, Console& console) {
  const std::filesystem::path output = options.output.value_or("");
  const auto make = maker_for(absl::AsciiStrToLower(output.extension().string()));
  const std::vector<Source> sources = sources_in(options.files);
  if (sources.size() > 1 && make != make_level) {
    throw InputError("only a .html page holds several puzzles");
  }
  check_writable(output);
  for (const std::string& input : options.files) check_spared(input, output);

  std::vector<std::string> parts;
  std::string title;
  auto source = sources.begin();
  const ExitCode code = for_each_config(sources, options, console, [&](const Job& job) {
    const std::filesystem::path file = source++->config;
    title = job.loaded.title.value_or(file == "-" ? "Puzzle" : file.stem().string());
    parts.push_back(make(job, title));
    return ExitCode::success;
  });
  if (code != ExitCode::success) return code;
  if (parts.size() > 1) title = output.stem();
  write_whole_file(output, make == make_level ? write_page(title, parts) : parts.front());
  return ExitCode::success;
}

}  // namespace geodesic::cli
