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
  std::size_t peak_memory_bytes = 0;
  bool may_differ_by_threads = false;  // in what only the winner of a race decides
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

// Runs a trial on each of `thread_counts`, which rise, and all that `repeats` times over, so that a
// drift in the machine's speed falls on all alike. An untimed trial goes first and pays the one-off
// costs. Throws std::logic_error if two answers differ.
Scaling measure_scaling(const std::vector<int>& thread_counts, int repeats,
                        absl::FunctionRef<Trial(int threads)> run_trial);

struct ScaleOptions {
  std::vector<int> threads = {};  // rising; by default 1, 2, 4... up to the runtime's
  int repeats = 3;
  bool explore = false;
};

// The same for a puzzle. The time limit is for all trials together, and each gives a notice.
Scaling scale(const LoadedPuzzle& loaded, const ScaleOptions& asked,
              const SearchOptions& options = {});

// An SVG picture of the speed-up against the ideal. There must be at least one timing.
std::string plot_speedup(const Scaling& scaling, const std::string& title);

}  // namespace geodesic
