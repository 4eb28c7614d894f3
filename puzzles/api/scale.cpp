#include "puzzles/api/scale.h"

#include <absl/hash/hash.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>
#include <tuple>

#include "engine/plan/planner.h"
#include "engine/runtime/machine.h"
#include "puzzles/input/text/text.h"

namespace geodesic {
namespace {

// Linux gives no model name on Arm, where the architecture must do.
std::string processor_name() {
  std::ifstream lines("/proc/cpuinfo");
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("model name")) continue;
    return std::string(absl::StripAsciiWhitespace(line.substr(line.find(':') + 1)));
  }
  utsname system{};
  uname(&system);
  return system.machine;
}

bool agree(const Trial& one, const Trial& other, bool on_same_threads) {
  const auto answer_of = [](const Outcome& outcome) {
    const bool is_census = outcome.status == Status::complete;
    return std::tuple(outcome.status, outcome.length, outcome.optimal, outcome.states * is_census,
                      is_census ? outcome.layers : std::vector<std::uint64_t>());
  };
  const auto details_of = [](const Trial& trial) {
    const Outcome& outcome = trial.outcome;
    return std::tie(outcome.lower_bound, outcome.layers, outcome.large_layers, outcome.radius,
                    outcome.farthest, trial.moves_hash);
  };
  return answer_of(one.outcome) == answer_of(other.outcome) &&
         ((one.may_differ_by_threads && !on_same_threads) || details_of(one) == details_of(other));
}

// The depth limit ends every trial at the same point, so such trials can still be compared.
bool was_cut_short(const Trial& trial) {
  return trial.outcome.limit && trial.outcome.limit != Limit::depth;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

// Amdahl's law gives p threads a time in proportion to f + (1 - f) / p. This solves it for f, which
// is Karp and Flatt's metric when the base is one thread.
std::optional<double> serial_fraction(double base_threads, double threads, double speedup) {
  const double divisor = speedup * (1 - 1 / threads) - (1 - 1 / base_threads);
  if (divisor <= 0) return std::nullopt;
  return (1 / base_threads - speedup / threads) / divisor;
}

void summarize(std::vector<Timing>& timings) {
  std::erase_if(timings, [](const Timing& timing) { return timing.samples.empty(); });
  for (Timing& timing : timings) {
    timing.seconds = median(timing.samples);
    const Timing& base = timings.front();
    if (&timing == &base) continue;
    timing.speedup = base.seconds / timing.seconds;
    timing.efficiency = timing.speedup * base.threads / timing.threads;
    timing.serial_fraction = serial_fraction(base.threads, timing.threads, timing.speedup);
  }
}

std::vector<int> doubling_up_to(int cores) {
  std::vector<int> counts;
  for (int count = 1; count < cores; count *= 2) counts.push_back(count);
  counts.push_back(cores);
  return counts;
}

Trial time_search(const Puzzle& puzzle, bool explores, const Request& request,
                  const RuntimeSettings& settings) {
  reset_peak_resident();
  Runtime runtime(settings);
  Solution solution;
  solution.outcome.method = name_of(request.method);
  Trial trial;
  const double began = runtime.seconds();
  const std::optional<Limit> limit = limit_met_by([&] {
    // A row must never be timed on fewer threads than it names.
    if (runtime.threads() < settings.threads) throw LimitReached(Limit::memory);
    runtime.poll();
    solution = explores ? Solution{explore(puzzle.problem(), request, runtime), nullptr}
                        : puzzle.solve(request, runtime);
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
  if (was_cut_short(trial)) trial.outcome.status = Status::limit;
  trial.may_differ_by_threads = request.method == Method::automatic;
  return trial;
}

}  // namespace

Hardware Hardware::of_this_machine() {
  return {processor_name(), usable_cores(),
          static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE))};
}

std::string Hardware::in_words() const {
  return absl::StrCat(processor, ", ", counted(std::to_string(cores), "usable core"), ", ",
                      rounded_bytes(memory_bytes));
}

Scaling measure_scaling(const std::vector<int>& thread_counts, int repeats,
                        absl::FunctionRef<Trial(int threads)> run_trial) {
  Scaling scaling;
  scaling.most_threads = thread_counts.back();
  for (const int threads : thread_counts) scaling.timings.push_back({threads});
  const auto run = [&](int threads) {
    Trial trial = run_trial(threads);
    scaling.outcome = trial.outcome;
    scaling.cost += trial.outcome.cost;
    scaling.seconds += trial.seconds;
    scaling.peak_memory_bytes = std::max(scaling.peak_memory_bytes, trial.peak_memory_bytes);
    return trial;
  };

  const Trial warm_up = run(scaling.most_threads);
  const std::size_t trials = was_cut_short(warm_up) ? 0 : repeats * thread_counts.size();
  for (std::size_t index = 0; index < trials; ++index) {
    Timing& timing = scaling.timings[index % thread_counts.size()];
    const Trial trial = run(timing.threads);
    if (was_cut_short(trial)) break;
    if (!agree(trial, warm_up, timing.threads == scaling.most_threads)) {
      throw std::logic_error(absl::StrCat("runs with --threads ", scaling.most_threads, " and ",
                                          timing.threads, " gave different answers"));
    }
    timing.samples.push_back(trial.seconds);
    timing.cost = trial.outcome.cost;
    timing.peak_memory_bytes = std::max(timing.peak_memory_bytes, trial.peak_memory_bytes);
  }
  summarize(scaling.timings);
  return scaling;
}

Scaling scale(const LoadedPuzzle& loaded, const ScaleOptions& asked, const SearchOptions& options) {
  const Hardware hardware = Hardware::of_this_machine();
  const auto began = std::chrono::steady_clock::now();
  bool is_warm = false;
  const auto run = [&](int threads) {
    RuntimeSettings settings = options.runtime;
    settings.threads = threads;
    if (settings.time_limit) *settings.time_limit -= std::chrono::steady_clock::now() - began;
    if (is_warm) settings.on_notice = nullptr;
    Trial trial = time_search(*loaded.puzzle, asked.explore, options.request, settings);
    if (options.runtime.on_notice) {
      options.runtime.on_notice(absl::StrFormat(
          "%s%s: %.3f s%s", is_warm ? "" : "warm-up, ", counted(std::to_string(threads), "thread"),
          trial.seconds, trial.outcome.limit ? ", to a limit" : ""));
    }
    is_warm = true;
    return trial;
  };
  const int cores = options.runtime.threads.value_or(hardware.cores);
  Scaling scaling = measure_scaling(asked.threads.empty() ? doubling_up_to(cores) : asked.threads,
                                    asked.repeats, run);
  scaling.hardware = hardware;
  scaling.explores = asked.explore;
  return scaling;
}

}  // namespace geodesic
