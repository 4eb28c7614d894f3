#pragma once

#include <absl/functional/function_ref.h>

#include <chrono>
#include <string>
#include <vector>

#include "cli/io/console.h"
#include "cli/io/failure.h"
#include "cli/options/options.h"
#include "cli/report/report.h"
#include "puzzles/api/load.h"

namespace geodesic::cli {

// A command's work on one config.
struct Job {
  const Options& options;
  Console& console;
  const SharedPuzzle& loaded;
  Report& report;
  std::string label;  // begins each message: the config's name where there are several
  std::chrono::duration<double> reading_time{};  // that counts against the time limit

  // Those of the options, on this console and with the time that is left.
  SearchOptions search_options(bool gives_notices) const;
  void notice(const std::string& line) const;
};

// Loads each config and calls `work`, whose failure is reported and spares the other configs. Only
// an interrupt or an OutputError ends the run early. Returns the highest code.
ExitCode for_each_config(const std::vector<Source>& configs, const Options& options,
                         Console& console, absl::FunctionRef<ExitCode(const Job&)> work);

// The same, with a job for each value of a range among the overrides, if there is one. The
// columns are those of CSV, or of the table that text makes of a range if it has any. `work` may be
// asked to try small jobs side by side; it then throws LimitReached for any other.
ExitCode for_each_config_and_value(const std::vector<Source>& configs,
                                   const std::vector<std::string>& columns, const Options& options,
                                   Console& console, absl::FunctionRef<ExitCode(const Job&)> work,
                                   bool tries_small_jobs = false);

// Writes the file that --plot names, and returns whether it could. The results are out by now, so a
// failure is only a message.
bool write_plot(const std::string& svg, const Options& options, Console& console);

ExitCode exit_code_of(const Outcome& outcome);

}  // namespace geodesic::cli
