#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <optional>
#include <vector>

#include "cli/scale/hardware.h"
#include "engine/core/outcome.h"

namespace geodesic::cli {

// One search, timed.
struct Trial {
  Outcome outcome;
  std::size_t moves_hash = 0;
  double seconds = 0;
  std::size_t peak_memory_bytes = 0;
};

// The trials on one number of threads.
struct Timing {
  int threads = 0;
  std::vector<double> samples = {};  // seconds, in the order taken
  Cost cost = {};                    // of the last
  std::size_t peak_memory_bytes = 0;

  double seconds = 0;  // the median

  // Against the fewest threads, which themselves have no serial fraction.
  double speedup = 1;
  double efficiency = 1;
  std::optional<double> serial_fraction = std::nullopt;
};

struct Scaling {
  Hardware hardware;
  bool explores = false;
  Outcome outcome;              // the answer of all trials, or else the limit that stopped one
  std::vector<Timing> timings;  // by rising threads; only those with a finished trial

  // Over all trials, the warm-up and an unfinished one included.
  int most_threads = 0;
  Cost cost;
  double seconds = 0;
  std::size_t peak_memory_bytes = 0;
};

// 1, 2, 4... and `cores` itself.
std::vector<int> doubling_up_to(int cores);

// Runs a trial on each of `thread_counts`, which rise, and all that `repeats` times over, so that a
// drift in the machine's speed falls on all alike. An untimed trial goes first and pays the one-off
// costs. Throws std::logic_error if two answers differ.
Scaling measure_scaling(const std::vector<int>& thread_counts, int repeats,
                        absl::FunctionRef<Trial(int threads)> run_trial);

}  // namespace geodesic::cli
