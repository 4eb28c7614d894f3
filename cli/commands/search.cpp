#include "cli/commands/search.h"

#include "cli/commands/commands.h"
#include "cli/plot/layers.h"
#include "engine/core/input_error.h"
#include "engine/search/search.h"

namespace geodesic::cli {
namespace {

// Returns whether it could.
bool plot_census(const Job& job, const Outcome& outcome) {
  if (layer_count(outcome) == 0) {
    job.console.messages.error("nothing to plot: the size of no layer is known");
    return false;
  }
  const std::string config = std::filesystem::path(job.options.files.back()).filename();
  return write_plot(job, plot_layers(outcome, job.loaded.title.value_or(config)));
}

}  // namespace

ExitCode run_solve(const Options& options, Console& console) {
  return for_each_config(sources_in(options.files), options, console, [](const Job& job) {
    job.report.check(job.loaded);
    const bool own_wording = job.loaded.wording && job.options.format == Format::text;
    Search search(job, /*notices=*/!own_wording);
    Solution solution;
    search.run(solution.outcome,
               [&] { solution = job.loaded.puzzle->solve(job.options.request, search.runtime()); });
    job.report.solution(job.loaded, solution, search.runtime());
    return search.finish(solution.outcome);
  });
}

ExitCode run_explore(const Options& options, Console& console) {
  const std::vector<Source> sources = sources_in(options.files);
  if (options.plot && sources.size() > 1) throw InputError("--plot is for one config");
  return for_each_config(sources, options, console, [](const Job& job) {
    const Puzzle& puzzle = *job.loaded.puzzle;
    Search search(job, /*notices=*/true);
    Outcome outcome;
    search.run(outcome,
               [&] { outcome = explore(puzzle.problem(), job.options.request, search.runtime()); });
    job.report.census(puzzle, outcome, search.runtime());
    const ExitCode code = search.finish(outcome);
    return !job.options.plot || plot_census(job, outcome) ? code : ExitCode::stopped;
  });
}

}  // namespace geodesic::cli
