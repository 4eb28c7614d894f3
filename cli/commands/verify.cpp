#include "cli/commands/commands.h"
#include "cli/commands/job.h"
#include "cli/io/input_file.h"
#include "cli/verify/replay.h"
#include "engine/core/input_error.h"

namespace geodesic::cli {

ExitCode run_verify(const Options& options, Console& console) {
  if (options.files.size() != 2) throw InputError("verify needs two files: CONFIG SOLUTION");
  return for_each_config({options.files[0]}, options, console, [](const Job& job) {
    InputFile solution(job.options.files[1], job.console.interrupted);
    const Verdict verdict = replay(*job.loaded.puzzle, solution);
    job.report.verdict(verdict);
    return verdict.fault ? ExitCode::refuted : ExitCode::success;
  });
}

}  // namespace geodesic::cli
