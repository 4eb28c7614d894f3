#include "cli/commands/job.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <filesystem>

#include "cli/commands/range.h"
#include "cli/failure.h"
#include "cli/memory_guard.h"
#include "cli/quantity.h"
#include "cli/ranks/ranks.h"
#include "engine/core/input_error.h"
#include "engine/runtime/machine.h"
#include "engine/store/whole_file.h"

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

// No part of the result is out yet, so even the guard can leave a whole one.
void guard_reading(const ReportTarget& target, const Options& options, const Console& console) {
  const std::string message = over_the_limit(target.config + ": reading the puzzle");
  Output draft(-1, console.interrupted);
  if (console.ranks == nullptr || console.ranks->is_first()) {
    make_report(options.format,
                {draft, target.config, target.graph, target.one_of_several, target.row})
        ->failure(message);
  }
  guard_memory(options.runtime.memory_limit, message, draft.pending());
}

ExitCode run_job(const Source& source, bool one_of_several, const std::optional<Row>& row,
                 const Options& options, Console& console,
                 absl::FunctionRef<ExitCode(const Job&)> work) {
  const ReportTarget target{console.out, source.config, source.graph, one_of_several, row};
  const auto report = make_report(options.format, target);
  std::string label;  // empty while loading, whose errors name the file themselves
  try {
    guard_reading(target, options, console);
    if (console.ranks != nullptr) console.ranks->share_input(source, console);
    const LoadedPuzzle loaded = load(source, options, console);
    guard_memory(options.runtime.memory_limit,
                 over_the_limit(source.config + ": the work on this puzzle"));
    if (one_of_several) label = source.config + ": ";
    if (row) absl::StrAppend(&label, row->key, "=", row->value, ": ");
    return work({options, console, loaded, *report, label});
  } catch (const OutputError&) {
    if (console.ranks != nullptr) console.ranks->end_job(std::current_exception());
    throw;
  } catch (const std::exception&) {
    if (console.ranks != nullptr) console.ranks->end_job(std::current_exception());
    const Failure failure = current_failure();
    console.messages.error(label + failure.message);
    report->failure(failure.message);
    return failure.code;
  }
}

// Runs job(0), job(1)... and returns the highest code.
ExitCode in_turn(std::size_t jobs, Console& console, absl::FunctionRef<ExitCode(std::size_t)> job) {
  ExitCode highest = ExitCode::success;
  for (std::size_t index = 0; index < jobs; ++index) {
    const bool goes_on = index == 0 || !console.interrupted;
    if (!(console.ranks == nullptr ? goes_on : console.ranks->begin_job(goes_on))) {
      const std::string rest = counted(std::to_string(jobs - index), "config");
      console.messages.error(absl::StrCat("interrupted; skipped ", rest));
      return ExitCode::stopped;
    }
    if (index > 0) reset_peak_resident();
    highest = std::max(highest, job(index));
    console.out.flush();
  }
  return highest;
}

}  // namespace

ExitCode for_each_config(const std::vector<Source>& configs, const Options& options,
                         Console& console, absl::FunctionRef<ExitCode(const Job&)> work) {
  return in_turn(configs.size(), console, [&](std::size_t index) {
    return run_job(configs[index], configs.size() > 1, std::nullopt, options, console, work);
  });
}

ExitCode for_each_config_and_value(const std::vector<Source>& configs,
                                   const std::vector<std::string>& columns, const Options& options,
                                   Console& console, absl::FunctionRef<ExitCode(const Job&)> work) {
  const std::optional<Range> range = range_in(options.overrides);
  if (!range) return for_each_config(configs, options, console, work);
  const auto is_pipe = [](const std::string& file) {
    std::error_code missing;
    return file == "-" || std::filesystem::is_fifo(file, missing);
  };
  if (std::ranges::any_of(options.files, is_pipe)) {
    throw InputError(
        "a range reads the config for each value, so it needs a file, not standard input or a "
        "pipe");
  }
  if (options.plot) throw InputError("--plot does not go with a range");
  if (options.format == Format::core) throw InputError("--format core does not go with a range");
  Options each = options;
  if (options.format == Format::text) {
    if (options.questions.all)
      throw InputError("a range's table has no room for --all; add --format json");
    each.request.path = false;
  }
  const std::size_t values = range->last - range->first + 1;
  return in_turn(configs.size() * values, console, [&](std::size_t index) {
    const Row row{range->key, range->first + static_cast<std::int64_t>(index % values),
                  index % values == 0, columns};
    each.overrides[range->index] = absl::StrCat(row.key, "=", row.value);
    return run_job(configs[index / values], configs.size() > 1, row, each, console, work);
  });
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
