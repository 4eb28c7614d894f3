#include "engine/runtime/runtime.h"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_cat.h>
#include <malloc.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "engine/model/errors.h"
#include "engine/runtime/machine.h"
#include "engine/runtime/thread.h"
#include "engine/runtime/thread_pool.h"

namespace geodesic {
namespace {

constexpr std::chrono::milliseconds kTick{10};
constexpr int kTicksPerReport = 20;

constexpr std::size_t kStackBytesPerThread = 64 << 10;

// With less than this for each, the threads' own buffers would crowd out the states.
constexpr std::size_t kLeastBytesPerThread = 3 << 20;

// The code and tables that unwind a search and report it become resident only after it has stopped.
constexpr std::size_t kBytesForStopping = 512 << 10;

// The lanes of a race, and the threads that watch the clock and the memory.
constexpr int kOtherThreads = 8;

// What oneTBB maps for each of its threads: a stack of 4 MiB, and its own heap.
constexpr std::size_t kMappedPerThread = 6 << 20;

RuntimeSettings with_memory_limit(RuntimeSettings settings) {
  if (!settings.memory_limit)
    settings.memory_limit =
        settings.is_guest ? usable_memory_bytes() / 10 * 9 : default_memory_limit();
  return settings;
}

std::size_t ceiling_for(std::size_t limit) { return limit - std::min(limit, kBytesForStopping); }

// What the process already holds counts against the limit, so first return what it has freed.
std::size_t left_of(std::size_t limit) {
  malloc_trim(0);
  return ceiling_for(limit) - std::min(ceiling_for(limit), resident_bytes());
}

// oneTBB ends the process if the system refuses it a thread, so they are tried first. It keeps
// those that it has started.
int threads_that_start(int wanted) {
  static std::mutex mutex;
  static int tried = 1;
  const std::lock_guard lock(mutex);
  if (wanted > tried) {
    tried += std::max(0, startable_threads(wanted - tried + kOtherThreads) - kOtherThreads);
  }
  return std::min(wanted, tried);
}

int threads_for_search(const RuntimeSettings& settings) {
  const int wanted = settings.threads ? *settings.threads : usable_cores();
  if (wanted < 1) throw InputError("a runtime needs at least one thread");
  if (wanted == 1) return 1;
  const std::size_t limit = *settings.memory_limit;
  std::size_t fitting = (settings.is_guest ? limit : left_of(limit)) / kLeastBytesPerThread;
  if (const auto space = limited_address_space()) {
    fitting = std::min(fitting, space->limit / 4 / kMappedPerThread);
  }
  return threads_that_start(static_cast<int>(std::clamp<std::size_t>(fitting, 1, wanted)));
}

std::size_t bytes_for_search(std::size_t limit, int threads) {
  const std::size_t left = left_of(limit);
  const std::size_t bytes = left - std::min(left, threads * kStackBytesPerThread);
  const auto space = limited_address_space();
  if (!space) return bytes;
  const std::size_t stacks = threads * kMappedPerThread + kOtherThreads * Thread::kSearchStack;
  return std::min(bytes, (space->left - std::min(space->left / 2, stacks)) / 10 * 9);
}

}  // namespace

struct Runtime::Threads {
  Threads(int count, bool is_whole) : workers(count, is_whole) {}

  ThreadPool workers;
  bool is_set_aside = false;
  std::mutex callbacks;
  std::condition_variable wake;
  bool finished = false;
  Progress shown;
  std::uint64_t other_lower = 0;
  std::optional<std::uint64_t> other_best = 0;
  Thread watcher;
};

Runtime::Runtime(RuntimeSettings settings)
    : settings_(with_memory_limit(std::move(settings))),
      threads_(threads_for_search(settings_)),
      memory_(settings_.is_guest ? MemoryBudget(*settings_.memory_limit)
                                 : MemoryBudget(bytes_for_search(*settings_.memory_limit, threads_),
                                                ceiling_for(*settings_.memory_limit))),
      pool_(std::make_unique<Threads>(threads_, true)) {
  if (threads_ < settings_.threads.value_or(threads_)) {
    notice(absl::StrCat("the limits on memory and threads leave room for ", threads_, " of the ",
                        *settings_.threads, " threads"));
  }
  check_stop();
  if (settings_.time_limit || settings_.interrupt != nullptr || settings_.on_progress) {
    pool_->watcher = Thread(Thread::kSmallStack, [this] { watch(); });
  }
}

Runtime::Runtime(Runtime& parent, int threads, std::size_t memory_bytes, Pacer pace)
    : parent_(&parent),
      settings_{.max_depth = parent.max_depth(), .most_effort = parent.settings_.most_effort},
      threads_(threads),
      began_(parent.began_),
      memory_(memory_bytes, parent.memory_.ceiling()),
      pace_(std::move(pace)),
      pool_(std::make_unique<Threads>(threads, false)) {}

Runtime::~Runtime() { lift_limits(); }

RuntimeSettings brief_try(const RuntimeSettings& asked) {
  constexpr std::size_t kBytes = 32 << 20;
  const double nanoseconds = 1e9 * asked.time_limit.value_or(std::chrono::seconds(1)).count();
  return {.threads = 1,
          .memory_limit = std::min(kBytes, asked.memory_limit.value_or(kBytes)),
          .max_depth = asked.max_depth,
          .is_guest = true,
          .most_effort = static_cast<std::uint64_t>(std::clamp(nanoseconds / 2, 0.0, 30e6))};
}

void Runtime::lift_limits() {
  {
    const std::lock_guard lock(pool_->callbacks);
    pool_->finished = true;
  }
  pool_->wake.notify_one();
  pool_->watcher = Thread();
  stopped_ = false;
}

double Runtime::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
}

std::size_t Runtime::peak_bytes() const {
  return settings_.is_guest ? memory_.peak() : peak_resident_bytes();
}

void Runtime::notice(const std::string& line) {
  const std::lock_guard lock(pool_->callbacks);
  if (settings_.on_notice) settings_.on_notice(line);
}

void Runtime::bounds(std::uint64_t lower, std::optional<std::uint64_t> best) {
  Threads& shared = *whole().pool_;
  const std::lock_guard lock(shared.callbacks);
  shared.shown.lower_bound = lower + shared.other_lower;
  shared.shown.best_length =
      best && shared.other_best ? std::optional(*best + *shared.other_best) : std::nullopt;
}

void Runtime::expect_states(std::optional<double> all) {
  Threads& shared = *whole().pool_;
  const std::lock_guard lock(shared.callbacks);
  shared.shown.all_states = all;
}

void Runtime::add_to_bounds(std::uint64_t lower, std::optional<std::uint64_t> best) {
  Threads& shared = *whole().pool_;
  const std::lock_guard lock(shared.callbacks);
  shared.shown = {};
  shared.other_lower = lower;
  shared.other_best = best;
}

void Runtime::execute(absl::FunctionRef<void()> work) { pool_->workers.execute(work); }

void Runtime::parallel_for(std::size_t count, absl::FunctionRef<void(std::size_t, int)> work) {
  if (count <= 1 || threads_ == 1 || pool_->is_set_aside) {
    for (std::size_t index = 0; index < count; ++index) work(index, 0);
    return;
  }
  if (is_racing()) return share_allowed(count, work);
  pool_->workers.parallel_for(count, work);
}

void Runtime::parallel_pieces(std::size_t count,
                              absl::FunctionRef<void(std::size_t, std::size_t)> work) {
  constexpr std::size_t kPiece = 4096;
  parallel_for((count + kPiece - 1) / kPiece, [&](std::size_t piece, int) {
    poll();
    work(piece * kPiece, std::min(count, (piece + 1) * kPiece));
  });
}

// The workers form anew whenever other lanes take threads or give them back.
void Runtime::share_allowed(std::size_t count, absl::FunctionRef<void(std::size_t, int)> work) {
  const std::size_t grain = count / (256 * threads_) + 1;
  for (std::atomic<std::size_t> next = 0; next < count;) {
    const int allowed = allowed_threads_;
    const auto take_work = [&](std::size_t, int thread) {
      absl::Cleanup stop_all = [&] { next = count; };
      for (std::size_t begin = 0; allowed == allowed_threads_ && begin < count;) {
        begin = next.fetch_add(grain);
        for (std::size_t at = begin; at < std::min(count, begin + grain); ++at) work(at, thread);
      }
      std::move(stop_all).Cancel();
    };
    if (allowed == 1) {
      take_work(0, 0);
    } else {
      pool_->workers.parallel_for(allowed, take_work);
    }
  }
}

void Runtime::on_one_thread(absl::FunctionRef<void()> work) {
  const absl::Cleanup restore = [this, before = std::exchange(pool_->is_set_aside, true)] {
    pool_->is_set_aside = before;
  };
  work();
}

void Runtime::cancel() {
  if (stopped_) return;
  stopped_by_ = Limit::interrupt;
  stopped_ = true;
}

void Runtime::pause(bool shares_work) {
  constexpr std::uint64_t kPollEffort = 1'000'000;
  poll();
  if (effort_ > settings_.most_effort.value_or(UINT64_MAX)) throw LimitReached(Limit::time);
  next_pause_ = pace_ ? pace_(shares_work) : effort_ + kPollEffort;
  poll();
}

void Runtime::check_stop() {
  if (stopped_) return;
  if (settings_.interrupt != nullptr && *settings_.interrupt) {
    stopped_by_ = Limit::interrupt;
    stopped_ = true;
  } else if (settings_.time_limit && seconds() >= settings_.time_limit->count()) {
    stopped_by_ = Limit::time;
    stopped_ = true;
  }
}

void Runtime::watch() {
  std::unique_lock lock(pool_->callbacks);
  const auto finished = [this] { return pool_->finished; };
  for (std::uint64_t tick = 1; !pool_->wake.wait_for(lock, kTick, finished); ++tick) {
    check_stop();
    if (settings_.on_progress && tick % kTicksPerReport == 0) {
      settings_.on_progress({depth_, states_, seconds(), resident_bytes(), pool_->shown.lower_bound,
                             pool_->shown.best_length, pool_->shown.all_states});
    }
  }
}

}  // namespace geodesic
