#pragma once

#include <absl/functional/function_ref.h>

#include <optional>
#include <string>
#include <vector>

#include "cli/io/console.h"
#include "cli/io/failure.h"
#include "cli/options/options.h"

namespace geodesic::cli {

// Looks ahead in a batch, and tries its jobs side by side, each on one thread and for a moment.
// What one prints is held back until its turn. One that is not done by then has left no trace.
class SmallJobs {
 public:
  // Runs a job on this console, or gives up.
  using Try = absl::FunctionRef<std::optional<ExitCode>(std::size_t job, Console&)>;

  SmallJobs(std::size_t jobs, const RuntimeSettings& asked, Console& console, Try attempt);

  // For each job in turn: prints its result if it was small.
  std::optional<ExitCode> take(std::size_t job);

 private:
  struct Result {
    std::optional<ExitCode> code;
    std::string out, messages;
  };

  void try_from(std::size_t first);

  std::size_t jobs_;
  RuntimeSettings settings_;
  Console& console_;
  Try attempt_;
  std::size_t first_ = 0, successes_ = 0;
  std::vector<Result> results_;
};

}  // namespace geodesic::cli
