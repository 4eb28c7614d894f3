#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "engine/model/outcome.h"
#include "puzzles/api/answer.h"
#include "puzzles/api/load.h"

namespace geodesic {

struct Hardware {
  std::string processor;
  int cores = 0;  // those that this process may use
  std::size_t memory_bytes = 0;

  static Hardware of_this_machine();

  // "AMD EPYC 9R14, 2 usable cores, 15.4 GiB"
  std::string in_words() const;
};

// One search, timed.
struct Trial {
  Outcome outcome;
  std::size_t moves_hash = 0;
  double seconds = 0;
  double cpu_seconds = 0;
  std::size_t peak_memory_bytes = 0;
  bool may_differ_by_threads = false;  // in what only the winner of a race decides
};

// The trials on one number of threads.
struct Timing {
  int threads = 0;
  std::vector<double> samples = {};  // seconds, in the order taken
  Cost cost = {};                    // of the last
  std::size_t peak_memory_bytes = 0;

  std::vector<double> cpu_samples = {};
  std::optional<std::int64_t> size = std::nullopt;  // of its own puzzle, in a weak study

  double seconds = 0, cpu_seconds = 0;  // the medians
  double spread = 0;                    // the range of the samples, over their median

  // Against the fewest threads, which themselves have no serial fraction. In a weak study they
  // compare the children generated in a second.
  double speedup = 1;
  double efficiency = 1;
  std::optional<double> serial_fraction = std::nullopt;
};

struct Scaling {
  Hardware hardware;
  bool explores = false, is_weak = false;
  Outcome outcome;              // the answer of all trials, or else the limit that stopped one
  std::vector<Timing> timings;  // by rising threads; only those with a finished trial

  // Over all trials, the warm-up and an unfinished one included.
  int most_threads = 0;
  Cost cost;
  double seconds = 0;
  std::size_t peak_memory_bytes = 0;
};

// Runs a trial on each of `thread_counts`, which rise, and all that `repeats` times over, so that a
// drift in the machine's speed falls on all alike. An untimed trial goes first and pays the one-off
// costs. Throws std::logic_error if two answers differ; in a weak study, two on the same threads.
Scaling measure_scaling(const std::vector<int>& thread_counts, int repeats,
                        absl::FunctionRef<Trial(int threads)> run_trial, bool is_weak = false);

struct ScaleOptions {
  std::vector<int> threads = {};  // by default 1, 2, 4... up to the runtime's
  int repeats = 3;
  bool explore = false;

  std::vector<int> thread_counts(const RuntimeSettings& runtime) const;
};

// The same for a puzzle. The time limit is for all trials together, and each gives a notice.
// With a work folder, each has a new subfolder, which is removed afterwards.
Scaling scale(const LoadedPuzzle& loaded, const ScaleOptions& asked,
              const SearchOptions& options = {});

// Weak scaling: a puzzle and its size for each thread count, in order.
using Sizes = std::vector<std::pair<SharedPuzzle, std::int64_t>>;
Scaling scale(const Sizes& sizes, const ScaleOptions& asked, const SearchOptions& options = {});

// An SVG picture of the speed-ups against the ideal. Each curve must have a timing.
using Curves = std::vector<std::pair<std::string, Scaling>>;
std::string plot_speedup(const Curves& curves, const std::string& title);

}  // namespace geodesic
