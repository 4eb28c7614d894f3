#include "cli/commands/commands.h"
#include "cli/commands/job.h"
#include "cli/verify/replay.h"
#include "engine/core/input_error.h"

namespace geodesic::cli {

ExitCode run_verify(const Options& options, Console& console) {
  const std::vector<std::string>& files = options.files;
  const bool half_a_pair = files.size() == 2 && is_pair_file(files[0]);
  const auto sources =
      half_a_pair ? std::vector<Source>() : sources_in({files.begin(), files.end() - 1});
  if (sources.size() != 1) {
    throw InputError(
        "verify needs two files, CONFIG SOLUTION, or three, GRAPH.col TOKENS.dat SOLUTION");
  }
  return for_each_config(sources, options, console, [](const Job& job) {
    TextFile solution = job.console.open(job.options.files.back());
    const Verdict verdict = replay(job.loaded, solution);
    job.report.verdict(verdict);
    return verdict.fault ? ExitCode::refuted : ExitCode::success;
  });
}

}  // namespace geodesic::cli
