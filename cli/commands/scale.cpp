#include <absl/strings/str_cat.h>

#include <filesystem>

#include "cli/commands/commands.h"
#include "cli/commands/job.h"
#include "cli/io/failure.h"
#include "engine/model/errors.h"
#include "puzzles/api/scale.h"

namespace geodesic::cli {
namespace {

ExitCode scale_one(const Job& job) {
  const Scaling scaling = [&] {
    const auto progress = job.console.messages.show_progress(!job.options.quiet);
    return scale(*job.loaded, job.options.scale, job.search_options(true));
  }();
  job.report.scaling(scaling);
  job.console.out.flush();
  if (job.options.plot && !scaling.timings.empty()) {
    const std::string config = std::filesystem::path(job.options.files.back()).filename();
    const std::string title = absl::StrCat(scaling.explores ? "explore " : "solve ", config, " by ",
                                           scaling.outcome.method);
    if (!write_plot(job, plot_speedup(scaling, title))) return ExitCode::stopped;
  }
  return exit_code_of(scaling.outcome);
}

}  // namespace

ExitCode run_scale(const Options& options, Console& console) {
  const std::vector<Source> sources = sources_in(options.files);
  if (sources.size() > 1) throw InputError("scale takes one config, or one GRAPH.col TOKENS.dat");
  return for_each_config(sources, options, console, scale_one);
}

}  // namespace geodesic::cli
