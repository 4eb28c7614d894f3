#include <absl/hash/hash.h>
#include <absl/strings/str_format.h>

#include <filesystem>

#include "cli/commands/commands.h"
#include "cli/commands/job.h"
#include "cli/failure.h"
#include "cli/plot/speedup.h"
#include "cli/quantity.h"
#include "cli/scale/scaling.h"
#include "engine/core/input_error.h"
#include "engine/runtime/machine.h"
#include "engine/search/search.h"

namespace geodesic::cli {
namespace {

// Runs a job's search again and again, all within one time limit.
class Trials {
 public:
  explicit Trials(const Job& job) : job_(job), options_(job.options) {}

  Trial run(int threads) {
    reset_peak_resident();
    Runtime runtime(settings(threads));
    Solution solution;
    solution.outcome.method = name_of(options_.request.method);
    Trial trial;
    const double began = runtime.seconds();
    const std::optional<Limit> limit = limit_met_by([&] {
      // A row must never be timed on fewer threads than it names.
      if (runtime.threads() < threads) throw LimitReached(Limit::memory);
      search(solution, runtime);
      trial.seconds = runtime.seconds() - began;
      if (!solution.moves) return;
      solution.moves([&](const Move& move) {
        runtime.poll();
        trial.moves_hash = absl::HashOf(trial.moves_hash, move.from, move.to, move.piece);
      });
    });
    trial.peak_memory_bytes = peak_resident_bytes();
    trial.outcome = std::move(solution.outcome);
    trial.outcome.path = nullptr;  // it would outlive its runtime
    if (limit) {
      trial.seconds = runtime.seconds() - began;
      trial.outcome.limit = limit;
    }
    if (trial.outcome.limit && trial.outcome.limit != Limit::depth) {
      trial.outcome.status = Status::limit;
    }
    notice(absl::StrFormat("%s%s: %.3f s%s", warm_ ? "" : "warm-up, ",
                           counted(std::to_string(threads), "thread"), trial.seconds,
                           trial.outcome.limit ? ", to a limit" : ""));
    warm_ = true;
    return trial;
  }

 private:
  void search(Solution& solution, Runtime& runtime) const {
    const auto progress = job_.console.messages.show_progress(!options_.quiet);
    const Puzzle& puzzle = *job_.loaded.puzzle;
    runtime.poll();
    if (options_.scale.explore) {
      solution.outcome = explore(puzzle.problem(), options_.request, runtime);
    } else {
      solution = puzzle.solve(options_.request, runtime);
    }
  }

  void notice(const std::string& line) const {
    if (!options_.quiet) job_.console.messages.notice(line);
  }

  RuntimeSettings settings(int threads) const {
    RuntimeSettings settings = job_.settings();
    settings.threads = threads;
    if (settings.time_limit) *settings.time_limit -= std::chrono::steady_clock::now() - began_;
    if (!warm_) settings.on_notice = [this](const std::string& line) { notice(line); };
    return settings;
  }

  const Job& job_;
  const Options& options_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  bool warm_ = false;
};

ExitCode scale(const Job& job) {
  const ScaleOptions& asked = job.options.scale;
  const Hardware hardware = Hardware::of_this_machine();
  const int cores = job.console.share.cores.value_or(hardware.cores);
  Trials trials(job);
  Scaling scaling =
      measure_scaling(asked.threads.empty() ? doubling_up_to(cores) : asked.threads, asked.repeats,
                      [&](int threads) { return trials.run(threads); });
  scaling.hardware = hardware;
  scaling.explores = asked.explore;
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
  return for_each_config(sources, options, console, scale);
}

}  // namespace geodesic::cli
