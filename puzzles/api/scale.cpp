#include "puzzles/api/scale.h"

#include <absl/cleanup/cleanup.h>
#include <absl/hash/hash.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <map>
#include <set>
#include <stdexcept>
#include <tuple>

#include "engine/plan/methods.h"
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

void summarize(std::vector<Timing>& timings, bool is_weak) {
  std::erase_if(timings, [](const Timing& timing) { return timing.samples.empty(); });
  for (Timing& timing : timings) {
    timing.seconds = median(timing.samples);
    timing.cpu_seconds = median(timing.cpu_samples);
    const auto [least, most] = std::ranges::minmax(timing.samples);
    timing.spread = (most - least) / timing.seconds;
    const Timing& base = timings.front();
    if (&timing == &base) continue;
    timing.speedup = base.seconds / timing.seconds;
    if (is_weak) timing.speedup *= (timing.cost.generated + 1.0) / (base.cost.generated + 1.0);
    timing.efficiency = timing.speedup * base.threads / timing.threads;
    if (!is_weak)
      timing.serial_fraction = serial_fraction(base.threads, timing.threads, timing.speedup);
  }
}

Trial time_search(const Puzzle& puzzle, bool explores, const Request& request,
                  const RuntimeSettings& settings) {
  reset_peak_resident();
  Runtime runtime(settings);
  Solution solution;
  solution.outcome.method = name_of(request.method);
  Trial trial;
  const double began = runtime.seconds();
  const std::clock_t cpu_began = std::clock();
  const std::optional<Limit> limit = limit_met_by([&] {
    // A row must never be timed on fewer threads than it names.
    if (runtime.threads() < settings.threads) throw LimitReached(Limit::memory);
    runtime.poll();
    solution = explores ? Solution{explore(puzzle.problem(), request, runtime), nullptr}
                        : puzzle.solve(request, runtime);
    trial.seconds = runtime.seconds() - began;
    trial.cpu_seconds = 1.0 * (std::clock() - cpu_began) / CLOCKS_PER_SEC;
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

Trial time_in_new_folder(const std::filesystem::path& parent, const Puzzle& puzzle, bool explores,
                         Request request, const RuntimeSettings& settings) {
  std::filesystem::create_directories(parent);
  std::string name = parent / "trial-XXXXXX";
  if (mkdtemp(name.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), "cannot work in " + parent.string());
  const absl::Cleanup remove = [&] {
    std::error_code ignored;
    std::filesystem::remove_all(name, ignored);
  };
  WorkFolder folder(name, "trial");
  request.work_folder = &folder;
  return time_search(puzzle, explores, request, settings);
}

Scaling study(absl::FunctionRef<const Puzzle&(int threads)> puzzle_for, bool is_weak,
              const ScaleOptions& asked, const SearchOptions& options) {
  const Hardware hardware = Hardware::of_this_machine();
  const std::vector<int> counts = asked.thread_counts(options.runtime);
  const auto notice = [&](const std::string& line) {
    if (options.runtime.on_notice) options.runtime.on_notice(line);
  };
  if (counts.back() > hardware.cores) {
    notice(absl::StrCat("warning: ", counts.back(), " threads are more than the ",
                        counted(std::to_string(hardware.cores), "usable core"),
                        ", so they cannot show how the search scales"));
  }
  const auto began = std::chrono::steady_clock::now();
  bool is_warm = false;
  Request request = options.request;
  const auto run = [&](int threads) {
    RuntimeSettings settings = options.runtime;
    settings.threads = threads;
    if (settings.time_limit) *settings.time_limit -= std::chrono::steady_clock::now() - began;
    if (is_warm) settings.on_notice = nullptr;
    const Puzzle& puzzle = puzzle_for(threads);
    Trial trial = options.work_dir ? time_in_new_folder(*options.work_dir, puzzle, asked.explore,
                                                        request, settings)
                                   : time_search(puzzle, asked.explore, request, settings);
    // Sizes can only be compared by one method, so the one for the largest serves all.
    for (const MethodEntry& entry : all_methods()) {
      if (is_weak && !is_warm && entry.name == trial.outcome.method) request.method = entry.method;
    }
    notice(absl::StrFormat("%s%s: %.3f s%s", is_warm ? "" : "warm-up, ",
                           counted(std::to_string(threads), "thread"), trial.seconds,
                           trial.outcome.limit ? ", to a limit" : ""));
    is_warm = true;
    return trial;
  };
  Scaling scaling = measure_scaling(counts, asked.repeats, run, is_weak);
  scaling.hardware = hardware;
  scaling.explores = asked.explore;
  return scaling;
}

}  // namespace

std::vector<int> ScaleOptions::thread_counts(const RuntimeSettings& runtime) const {
  const std::set<int> rising(threads.begin(), threads.end());
  if (!rising.empty()) return {rising.begin(), rising.end()};
  const int cores = runtime.threads.value_or(usable_cores());
  std::vector<int> counts;
  for (int count = 1; count < cores; count *= 2) counts.push_back(count);
  counts.push_back(cores);
  return counts;
}

Hardware Hardware::of_this_machine() {
  return {processor_name(), usable_cores(),
          static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE))};
}

std::string Hardware::in_words() const {
  return absl::StrCat(processor, ", ", counted(std::to_string(cores), "usable core"), ", ",
                      rounded_bytes(memory_bytes));
}

Scaling measure_scaling(const std::vector<int>& thread_counts, int repeats,
                        absl::FunctionRef<Trial(int threads)> run_trial, bool is_weak) {
  Scaling scaling;
  scaling.is_weak = is_weak;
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
  std::map<int, Trial> firsts{{scaling.most_threads, warm_up}};
  for (std::size_t index = 0; index < trials; ++index) {
    Timing& timing = scaling.timings[index % thread_counts.size()];
    const Trial trial = run(timing.threads);
    if (was_cut_short(trial)) break;
    const Trial& first =
        is_weak ? firsts.try_emplace(timing.threads, trial).first->second : warm_up;
    if (!agree(trial, first, is_weak || timing.threads == scaling.most_threads)) {
      throw std::logic_error(absl::StrCat("runs with --threads ", scaling.most_threads, " and ",
                                          timing.threads, " gave different answers"));
    }
    timing.samples.push_back(trial.seconds);
    timing.cpu_samples.push_back(trial.cpu_seconds);
    timing.cost = trial.outcome.cost;
    timing.peak_memory_bytes = std::max(timing.peak_memory_bytes, trial.peak_memory_bytes);
  }
  summarize(scaling.timings, is_weak);
  return scaling;
}

Scaling scale(const LoadedPuzzle& loaded, const ScaleOptions& asked, const SearchOptions& options) {
  return study([&](int) -> const Puzzle& { return *loaded.puzzle; }, false, asked, options);
}

Scaling scale(const Sizes& sizes, const ScaleOptions& asked, const SearchOptions& options) {
  const std::vector<int> counts = asked.thread_counts(options.runtime);
  const auto size_for = [&](int threads) -> const auto& {
    return sizes.at(std::ranges::find(counts, threads) - counts.begin());
  };
  const auto puzzle_for = [&](int threads) -> const Puzzle& {
    return *size_for(threads).first->puzzle;
  };
  Scaling scaling = study(puzzle_for, true, asked, options);
  for (Timing& timing : scaling.timings) timing.size = size_for(timing.threads).second;
  return scaling;
}

}  // namespace geodesic
