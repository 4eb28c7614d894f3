#include "cli/commands/job.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "cli/failure.h"
#include "cli/io/whole_file.h"
#include "cli/quantity.h"
#include "engine/core/input_error.h"
#include "engine/runtime/machine.h"

namespace geodesic::cli {
namespace {

LoadedPuzzle load(const Source& source, const Options& options, const Console& console) {
  try {
    if (source.graph) return load_core_pair(*source.graph, source.config, options.overrides);
    return load_puzzle(source.config, options.overrides);
  } catch (const InputError&) {
    // A signal cuts the reading of a pipe short, which is no fault of the config.
    if (console.interrupted) throw LimitReached(Limit::interrupt);
    throw;
  }
}

ExitCode run_job(const Source& source, bool one_of_several, const Options& options,
                 Console& console, absl::FunctionRef<ExitCode(const Job&)> work) {
  const auto report =
      make_report(options.format, {console.out, source.config, source.graph, one_of_several});
  std::string label;  // empty while loading, whose errors name the file themselves
  try {
    const LoadedPuzzle loaded = load(source, options, console);
    if (one_of_several) label = source.config + ": ";
    return work({options, console, loaded, *report, label});
  } catch (const OutputError&) {
    throw;
  } catch (const std::exception&) {
    const Failure failure = current_failure();
    console.messages.error(label + failure.message);
    report->failure(failure.message);
    return failure.code;
  }
}

}  // namespace

ExitCode for_each_config(const std::vector<Source>& configs, const Options& options,
                         Console& console, absl::FunctionRef<ExitCode(const Job&)> work) {
  ExitCode highest = ExitCode::success;
  for (std::size_t index = 0; index < configs.size(); ++index) {
    if (index > 0 && console.interrupted) {
      const std::string rest = counted(std::to_string(configs.size() - index), "config");
      console.messages.error(absl::StrCat("interrupted; skipped ", rest));
      return ExitCode::stopped;
    }
    if (index > 0) reset_peak_resident();
    highest =
        std::max(highest, run_job(configs[index], configs.size() > 1, options, console, work));
    console.out.flush();
  }
  return highest;
}

bool write_plot(const Job& job, const std::string& svg) {
  try {
    write_whole_file(*job.options.plot, svg);
    return true;
  } catch (const std::exception&) {
    job.console.messages.error(current_failure().message);
    return false;
  }
}

ExitCode exit_code_of(const Outcome& outcome) {
  if (outcome.status == Status::limit) return ExitCode::stopped;
  return outcome.status == Status::unsolvable ? ExitCode::refuted : ExitCode::success;
}

}  // namespace geodesic::cli
