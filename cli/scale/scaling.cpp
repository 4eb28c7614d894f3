#include "cli/scale/scaling.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <stdexcept>
#include <tuple>

namespace geodesic::cli {
namespace {

auto answer_of(const Trial& trial) {
  const Outcome& outcome = trial.outcome;
  return std::tie(outcome.status, outcome.length, outcome.optimal, outcome.lower_bound,
                  outcome.layers, outcome.large_layers, outcome.states, outcome.radius,
                  outcome.farthest, trial.moves_hash);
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

}  // namespace

std::vector<int> doubling_up_to(int cores) {
  std::vector<int> counts;
  for (int count = 1; count < cores; count *= 2) counts.push_back(count);
  counts.push_back(cores);
  return counts;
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
    if (answer_of(trial) != answer_of(warm_up)) {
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

}  // namespace geodesic::cli
