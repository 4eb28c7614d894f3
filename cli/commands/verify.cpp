#include "puzzles/api/verify.h"
#include "cli/commands/commands.h"
#include "cli/commands/job.h"
#include "engine/model/errors.h"
#include "puzzles/verify/verify.h"

namespace geodesic::cli {

ExitCode run_verify(const Options& options, Console& console) {
  const std::vector<std::string>& files = options.files;
  const bool half_a_pair = files.size() == 2 && is_pair_file(files[0]);
  const auto sources =
      half_a_pair ? std::vector<Source>() : sources_in({files.begin(), files.end() - 1});
  if (sources.size() != 1) {
    throw InputError(
        "verify needs two files, CONFIG SOLUTION, or three: GRAPH.col TOKENS.dat SOLUTION, or "
        "PUZZLE.tws, a .scr file of one scramble and SOLUTION");
  }
  return for_each_config(sources, options, console, [](const Job& job) {
    Verdict verdict = verify(*job.loaded, job.options.files.back(), [&] { job.console.poll(); });
    if (job.options.compares) {
      const auto progress =
          job.console.messages.show_progress(job.options.quiet, job.options.progress);
      compare_with_optimum(verdict, job.loaded, job.search_options(false));
    }
    job.report.verdict(verdict);
    if (verdict.optimum && verdict.optimum->least < verdict.optimum->most) return ExitCode::stopped;
    return verdict.fault ? ExitCode::refuted : ExitCode::success;
  });
}

}  // namespace geodesic::cli
