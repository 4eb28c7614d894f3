#pragma once

#include <absl/cleanup/cleanup.h>
#include <absl/functional/function_ref.h>

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "engine/model/errors.h"
#include "engine/runtime/memory_budget.h"

namespace geodesic {

class TableCache;

struct Progress {
  std::uint64_t depth = 0;
  std::uint64_t states = 0;
  double seconds = 0;
  std::size_t memory_bytes = 0;
  // Of the shortest length, from a search that closes in on it.
  std::optional<std::uint64_t> lower_bound = std::nullopt, best_length = std::nullopt;
  std::optional<double> all_states = std::nullopt;  // that a census can find at most
};

struct RuntimeSettings {
  std::optional<int> threads = std::nullopt;  // default: usable_cores(); fewer under a tight limit

  // For the whole process. Default: default_memory_limit().
  std::optional<std::size_t> memory_limit = std::nullopt;
  std::optional<std::chrono::duration<double>> time_limit = std::nullopt;
  std::optional<std::uint64_t> max_depth = std::nullopt;

  // Setting this flag, as a signal handler may, stops the search.
  const std::atomic<bool>* interrupt = nullptr;

  // A line for people, such as which method was chosen and why. Never called concurrently.
  std::function<void(const std::string&)> on_notice = nullptr;
  // Called a few times a second, from a thread of its own, and never during on_notice.
  std::function<void(const Progress&)> on_progress = nullptr;

  // Where pattern tables are kept for later searches. Without it, each search builds its own.
  TableCache* table_cache = nullptr;

  // The search runs in a process that has other work. The memory limit is then for the search
  // alone, and the rest is neither measured nor charged.
  bool is_guest = false;

  // Internal: for a try at a small puzzle. Past this effort, or if the puzzle needs more than a
  // breadth-first search, it meets the time limit.
  std::optional<std::uint64_t> most_effort = std::nullopt;
};

// For a try at a small puzzle: some 30 ms on one thread, as a guest, and with no thread to watch
// it.
RuntimeSettings brief_try(const RuntimeSettings& asked);

// The threads, memory and clock of one search. The clock starts at construction.
class Runtime {
 public:
  explicit Runtime(RuntimeSettings settings = {});

  // A part of `parent`, for one lane of a race: the same clock and limits, but threads and memory
  // of its own, and no table cache. `pace` returns when the lane may go on, with the effort at
  // which to ask again.
  using Pacer = std::function<std::uint64_t(bool shares_work)>;
  Runtime(Runtime& parent, int threads, std::size_t memory_bytes, Pacer pace);

  ~Runtime();

  // The runtime that this one is a part of, which outlives it; or else this one.
  Runtime& whole() { return parent_ != nullptr ? parent_->whole() : *this; }

  int threads() const { return threads_; }
  double seconds() const;
  MemoryBudget& memory() { return memory_; }
  const std::optional<std::uint64_t>& max_depth() const { return settings_.max_depth; }
  bool is_brief() const { return settings_.most_effort.has_value(); }
  std::size_t peak_bytes() const;  // resident; or for a guest, reserved
  TableCache* table_cache() const { return settings_.table_cache; }

  // Throws LimitReached once time is up or on an interrupt. Costs one load: call it freely.
  void poll() const {
    if (stopped_.load(std::memory_order_acquire)) throw LimitReached(stopped_by_);
    if (parent_ != nullptr) parent_->poll();
  }

  // What poll() would throw, for a runtime that is not a part.
  std::optional<Limit> stop_reason() const {
    return stopped_ ? std::optional(stopped_by_) : std::nullopt;
  }

  // Counts work, in about nanoseconds of the clock, and polls now and then. A race paces its lanes
  // by this, so the amounts must not depend on timing. Not for use inside parallel_for().
  void spend(std::uint64_t effort) {
    effort_ += effort;
    if (effort_ >= next_pause_) pause(false);
  }
  // In advance, for work that parallel_for() will share among the threads.
  void spend_shared(std::uint64_t effort) {
    effort_ += effort / threads_;
    pause(true);
  }
  std::uint64_t effort() const { return effort_; }

  // While the result lives, a race may ask `total`, from within spend(), what effort the search
  // expects to have spent by its end.
  using Forecast = std::function<double()>;
  [[nodiscard]] auto expect(Forecast total) {
    return absl::Cleanup([this, before = std::exchange(forecast_, std::move(total))]() mutable {
      forecast_ = std::move(before);
    });
  }
  const Forecast& forecast() const { return forecast_; }
  bool is_racing() const { return pace_ != nullptr; }

  // How many threads parallel_for() may use from now on. For a lane only; any thread may call it.
  void allow_threads(int count) { allowed_threads_ = count; }

  // After a search, so that its path can be read at leisure: no clock or interrupt stops it.
  void lift_limits();

  // Makes poll() throw, as an interrupt does. For a part only.
  void cancel();

  void notice(const std::string& line);

  // Of the parts of a runtime, the deepest is shown.
  void progress(std::uint64_t depth, std::uint64_t states) {
    Runtime& shown = whole();
    if (parent_ != nullptr && depth < shown.depth_.load(std::memory_order_relaxed)) return;
    shown.depth_.store(depth, std::memory_order_relaxed);
    shown.states_.store(states, std::memory_order_relaxed);
  }

  void expect_states(std::optional<double> all);

  // Of the problem in hand. `add_to_bounds` is for the moves of any other parts of the whole.
  void bounds(std::uint64_t lower, std::optional<std::uint64_t> best);
  void add_to_bounds(std::uint64_t lower, std::optional<std::uint64_t> best);

  // Runs `work` so that oneTBB algorithms inside it use this runtime's threads.
  void execute(absl::FunctionRef<void()> work);

  // Calls work(index, thread) for each index below `count`, by work stealing. `thread` is below
  // threads(), and no two calls with the same one overlap. A single index costs only its call.
  void parallel_for(std::size_t count, absl::FunctionRef<void(std::size_t, int)> work);

  // Calls work(begin, end) for pieces of the indexes below `count`, and polls before each.
  void parallel_pieces(std::size_t count, absl::FunctionRef<void(std::size_t, std::size_t)> work);

  // Runs `work` so that parallel_for() inside it stays on the calling thread, for work that needs
  // more memory on each thread than can be spared. Not for use inside parallel_for().
  void on_one_thread(absl::FunctionRef<void()> work);

 private:
  struct Threads;

  void pause(bool shares_work);
  void share_allowed(std::size_t count, absl::FunctionRef<void(std::size_t, int)> work);
  void check_stop();
  void watch();

  Runtime* parent_ = nullptr;
  RuntimeSettings settings_;
  int threads_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  Limit stopped_by_ = Limit::time;
  std::atomic<bool> stopped_ = false;
  alignas(64) MemoryBudget memory_;  // apart from stopped_, which every thread keeps reading
  std::atomic<std::uint64_t> depth_ = 0;
  std::atomic<std::uint64_t> states_ = 0;
  std::uint64_t effort_ = 0;
  std::uint64_t next_pause_ = 0;
  Pacer pace_;
  Forecast forecast_;
  std::atomic<int> allowed_threads_ = 1;
  std::unique_ptr<Threads> pool_;
};

}  // namespace geodesic
