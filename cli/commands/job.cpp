#include "cli/commands/job.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <filesystem>

#include "cli/commands/small_jobs.h"
#include "cli/io/failure.h"
#include "cli/io/last_words.h"
#include "cli/options/options.h"
#include "cli/ranks/ranks.h"
#include "engine/model/errors.h"
#include "engine/runtime/machine.h"
#include "engine/runtime/thread.h"
#include "engine/store/whole_file.h"
#include "puzzles/input/text/text.h"

namespace geodesic::cli {
namespace {

// The time limit is not for waiting on whoever writes to a pipe.
bool is_stream(const std::string& file) {
  std::error_code missing;
  return file == "-" || std::filesystem::is_other(file, missing);
}

std::pair<SharedPuzzle, std::chrono::duration<double>> load_in_time(const Source& source,
                                                                    const Options& options,
                                                                    Console& console) {
  const bool is_timed = !is_stream(source.config) && !is_stream(source.graph.value_or(""));
  const auto time_taken = [is_timed, began = std::chrono::steady_clock::now()] {
    return is_timed ? std::chrono::steady_clock::now() - began : std::chrono::nanoseconds(0);
  };
  const auto poll = [&] {
    console.poll();
    const auto& limit = options.search.runtime.time_limit;
    if (limit && time_taken() > *limit) throw LimitReached(Limit::time);
  };
  const std::vector<std::string>& overrides = options.overrides;
  if (source.graph) {
    const auto load = [=] { return load_core_pair(*source.graph, source.config, overrides); };
    return {unless_stopped(load, poll), time_taken()};
  }
  Value config = unless_stopped(
      [=] { return load_config(source.config, overrides, source.scramble.get()); }, poll);
  const std::filesystem::path folder = std::filesystem::path(source.config).parent_path();
  const auto& output = options.results_file ? options.results_file : options.output;
  if (const auto graph = graph_file_of(config, folder); graph && output) {
    // It must stay even if this config fails, and another gives a result.
    absl::Cleanup keep_the_file = [&] { console.out.abandon(); };
    check_spared(*graph, *output);
    std::move(keep_the_file).Cancel();
  }
  auto read = [config = std::move(config), folder, overrides, goal = options.goal] {
    return read_puzzle(config, folder, overrides, goal);
  };
  return {unless_stopped(std::move(read), poll), time_taken()};
}

constexpr std::size_t kLeastSideBySide = 16;

// Freeing a puzzle takes up to a third as long as reading it.
constexpr std::chrono::milliseconds kLongReading{300};

// A result in place of the job's, unless part of that is out already.
LastWords::Write failure_in_place_of(const ReportTarget& target, Format format) {
  return [&target, format, before = target.out.bytes_written()](const std::string& message) {
    if (target.out.bytes_written() != before) return;
    Output out = target.out.twin();
    make_report(format, {out, target.source, target.one_of_several, target.row, target.columns})
        ->failure({ExitCode::stopped, message});
    out.flush();
  };
}

std::string label_of(const ReportTarget& target) {
  std::string label;
  if (target.one_of_several)
    label = (target.source.scramble ? target.source.scramble->name() : target.source.config) + ": ";
  if (target.row) absl::StrAppend(&label, target.row->key, "=", target.row->value, ": ");
  return label;
}

// Any failure is left for the job's own turn to report.
std::optional<ExitCode> try_small_job(const ReportTarget& target, const Options& options,
                                      Console& console,
                                      absl::FunctionRef<ExitCode(const Job&)> work) {
  constexpr std::uintmax_t kMostBytes = 8 << 10;
  const Source& source = target.source;
  try {
    if (source.graph || source.config == "-" ||
        extension_of(source.config) != std::filesystem::path(source.config).extension() ||
        std::filesystem::file_size(source.config) > kMostBytes)
      return std::nullopt;
    const Value config = load_config(source.config, options.overrides, source.scramble.get());
    if (config.find("graph") != nullptr || config.find("lattice") != nullptr) return std::nullopt;
    const SharedPuzzle loaded = read_puzzle(config, {}, options.overrides, options.goal);
    const auto report = make_report(options.format, target);
    report->loaded = loaded.get();
    return work({options, console, loaded, *report, label_of(target)});
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

ExitCode run_job(const ReportTarget& target, const Options& options, Console& console,
                 absl::FunctionRef<ExitCode(const Job&)> work) {
  const Source& source = target.source;
  if (target.one_of_several || target.row) reset_peak_resident();
  auto report = make_report(options.format, target);
  std::string label;  // empty while loading, whose errors name the file themselves
  std::shared_ptr<const LoadedPuzzle> reported;
  try {
    const LastWords reading(source.config + ": reading the puzzle",
                            failure_in_place_of(target, options.format));
    console.connect(options.search.runtime);
    if (console.ranks != nullptr) console.ranks->share_input(source, console);
    auto [loaded, reading_time] = load_in_time(source, options, console);
    const LastWords working(source.config + ": the work on this puzzle");
    reported = loaded;
    // An exercise with several test cases wants each in its own words, and not a table.
    const bool is_worded = options.words_cases && loaded->wording;
    if (is_worded) report = make_text_report(target);
    report->loaded = reported.get();
    label = label_of(target);
    const ExitCode code = work({options, console, loaded, *report, label, reading_time});
    console.out.note_result();
    reported.reset();
    if (reading_time > kLongReading) in_background([held = std::move(loaded)] {});
    return code;
  } catch (const OutputError&) {
    if (console.ranks != nullptr) console.ranks->end_job(std::current_exception());
    throw;
  } catch (const std::exception&) {
    if (console.ranks != nullptr) console.ranks->end_job(std::current_exception());
    const Failure failure = current_failure();
    console.messages.error(label + failure.message);
    report->failure(failure);
    return failure.code;
  }
}

// Runs job(0), job(1)... and returns the highest code.
ExitCode in_turn(std::size_t jobs, Console& console, absl::FunctionRef<ExitCode(std::size_t)> job) {
  ExitCode highest = ExitCode::success;
  for (std::size_t index = 0; index < jobs; ++index) {
    if (index > 0) wait_for_background([&] { return console.interrupted.load(); });
    const bool goes_on = index == 0 || !console.interrupted;
    if (!(console.ranks == nullptr ? goes_on : console.ranks->begin_job(goes_on))) {
      const std::string rest = counted(std::to_string(jobs - index), "config");
      console.messages.error(absl::StrCat("interrupted; skipped ", rest));
      return ExitCode::stopped;
    }
    highest = std::max(highest, job(index));
    console.out.flush();
  }
  return highest;
}

}  // namespace

SearchOptions Job::search_options(bool gives_notices) const {
  SearchOptions search = options.search;
  search.runtime = console.connect(search.runtime);
  search.is_one_of_several = !label.empty();
  if (search.runtime.time_limit) *search.runtime.time_limit -= reading_time;
  if (gives_notices) search.runtime.on_notice = [this](const std::string& line) { notice(line); };
  return search;
}

void Job::notice(const std::string& line) const {
  if (!options.quiet) console.messages.notice(label + line);
}

ExitCode for_each_config(const std::vector<Source>& configs, const Options& options,
                         Console& console, absl::FunctionRef<ExitCode(const Job&)> work) {
  return in_turn(configs.size(), console, [&](std::size_t index) {
    return run_job({console.out, configs[index], configs.size() > 1}, options, console, work);
  });
}

ExitCode for_each_config_and_value(const std::vector<Source>& configs,
                                   const std::vector<std::string>& columns, const Options& options,
                                   Console& console, absl::FunctionRef<ExitCode(const Job&)> work,
                                   bool tries_small_jobs) {
  const std::optional<Range> range = range_in(options.overrides);
  if (range && std::ranges::any_of(options.files, is_stream)) {
    throw InputError(
        "a range reads the config for each value, so it needs a file, not standard input or a "
        "pipe");
  }
  Options each = options;
  const std::size_t values = range ? range->values.size() : 1;
  const auto try_small = [&](std::size_t index, Console& held) {
    return try_small_job({held.out, configs[index], true, std::nullopt, columns, index == 0},
                         options, held, work);
  };
  std::optional<SmallJobs> small;
  if (tries_small_jobs && !range && configs.size() >= kLeastSideBySide)
    small.emplace(configs.size(), options.search.runtime, console, try_small);
  return in_turn(configs.size() * values, console, [&](std::size_t index) {
    if (const auto code = small ? small->take(index) : std::nullopt) return *code;
    std::optional<Row> row;
    if (range) {
      row = {range->key, range->values[index % values], index % values == 0};
      each.overrides[range->index] = absl::StrCat(row->key, "=", row->value);
    }
    return run_job({console.out, configs[index / values], configs.size() > 1, row, columns}, each,
                   console, work);
  });
}

bool write_plot(const std::string& svg, const Options& options, Console& console) {
  try {
    write_whole_file(*options.plot, svg);
    return true;
  } catch (const std::exception&) {
    console.messages.error(current_failure().message);
    return false;
  }
}

ExitCode exit_code_of(const Outcome& outcome) {
  if (outcome.status == Status::limit) return ExitCode::stopped;
  return outcome.status == Status::unsolvable ? ExitCode::refuted : ExitCode::success;
}

}  // namespace geodesic::cli
