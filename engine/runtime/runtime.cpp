#include "engine/runtime/runtime.h"

#include <malloc.h>

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "engine/runtime/machine.h"
#include "engine/runtime/thread_pool.h"

namespace geodesic {
namespace {

constexpr std::chrono::milliseconds kTick{10};
constexpr int kTicksPerReport = 20;

constexpr std::size_t kStackBytesPerThread = 64 << 10;

// What the process already holds counts against the limit, so first return what it has freed.
std::size_t bytes_for_search(const std::optional<std::size_t>& limit, int threads) {
  if (!limit) return usable_memory_bytes() / 10 * 9;
  malloc_trim(0);
  return *limit - std::min(*limit, resident_bytes() + threads * kStackBytesPerThread);
}

}  // namespace

struct Runtime::Threads {
  Threads(int count, bool is_whole) : workers(count, is_whole) {}

  ThreadPool workers;
  std::mutex callbacks;
  std::condition_variable wake;
  bool finished = false;
  std::thread watcher;
};

Runtime::Runtime(RuntimeSettings settings)
    : settings_(std::move(settings)),
      threads_(settings_.threads ? *settings_.threads : usable_cores()),
      memory_(bytes_for_search(settings_.memory_limit, threads_)),
      pool_(std::make_unique<Threads>(threads_, true)) {
  check_stop();
  if (settings_.time_limit || settings_.interrupt != nullptr || settings_.on_progress) {
    pool_->watcher = std::thread([this] { watch(); });
  }
}

Runtime::Runtime(Runtime& parent, int threads, std::size_t memory_bytes,
                 std::function<std::uint64_t(std::uint64_t)> pace)
    : parent_(&parent),
      settings_{.max_depth = parent.max_depth()},
      threads_(threads),
      began_(parent.began_),
      memory_(memory_bytes),
      pace_(std::move(pace)),
      pool_(std::make_unique<Threads>(threads, false)) {}

Runtime::~Runtime() {
  if (!pool_->watcher.joinable()) return;
  {
    const std::lock_guard lock(pool_->callbacks);
    pool_->finished = true;
  }
  pool_->wake.notify_one();
  pool_->watcher.join();
}

double Runtime::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
}

void Runtime::notice(const std::string& line) {
  const std::lock_guard lock(pool_->callbacks);
  if (settings_.on_notice) settings_.on_notice(line);
}

void Runtime::execute(absl::FunctionRef<void()> work) { pool_->workers.execute(work); }

void Runtime::parallel_for(std::size_t count, absl::FunctionRef<void(std::size_t, int)> work) {
  if (count <= 1 || threads_ == 1) {
    for (std::size_t index = 0; index < count; ++index) work(index, 0);
    return;
  }
  pool_->workers.parallel_for(count, work);
}

void Runtime::cancel() {
  if (stopped_) return;
  stopped_by_ = Limit::interrupt;
  stopped_ = true;
}

void Runtime::pause() {
  constexpr std::uint64_t kPollEffort = 1'000'000;
  poll();
  next_pause_ = pace_ ? pace_(effort_) : effort_ + kPollEffort;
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
      settings_.on_progress({depth_, states_, seconds(), resident_bytes()});
    }
  }
}

}  // namespace geodesic
