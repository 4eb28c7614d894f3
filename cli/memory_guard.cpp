#include "cli/memory_guard.h"

#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <utility>

#include "cli/exit_code.h"
#include "engine/runtime/machine.h"

namespace geodesic::cli {
namespace {

// The ceiling lies this share above the limit, so that a search meets its own budget first.
constexpr std::size_t kMarginsInLimit = 13;

// Under any limit, the program can read a small config and report that it goes no further.
constexpr std::size_t kLeastCeiling = 12 << 20;

// The resident size is measured whenever this share of the ceiling has been allocated.
constexpr std::size_t kStepsInCeiling = 128;

bool is_armed = false;
std::atomic<std::size_t> ceiling = 0;  // none
alignas(64) std::atomic<std::size_t> since_measuring = 0;

// Never destroyed, since the watcher outlives main().
struct LastWords {
  std::mutex mutex;
  std::string message, result;
};
LastWords& last_words = *new LastWords();

void demand_room(std::size_t bytes) {
  if (room_under(ceiling, bytes) == bytes) return;
  last_words.mutex.lock();
  std::fprintf(stderr, "geodesic: %s\n", last_words.message.c_str());
  std::fputs(last_words.result.c_str(), stdout);
  std::fflush(stdout);
  std::_Exit(static_cast<int>(ExitCode::stopped));
}

// For memory that is touched long after it is allocated, and that of C libraries. It looks again
// before a thread could have filled the room that is left.
[[noreturn]] void watch_resident_size() {
  constexpr std::size_t kBytesPerMicrosecond = 4000;
  for (;;) {
    const std::size_t room = ceiling - std::min<std::size_t>(ceiling, resident_bytes());
    if (room == 0) demand_room(1);
    std::this_thread::sleep_for(std::chrono::microseconds(
        std::clamp<std::size_t>(room / kBytesPerMicrosecond, 500, 100'000)));
  }
}

}  // namespace

void arm_memory_guard() { is_armed = true; }

void guard_memory(const std::optional<std::size_t>& limit, std::string message,
                  std::string result) {
  if (!is_armed || !limit) return;
  {
    const std::lock_guard lock(last_words.mutex);  // under which nothing may allocate
    last_words.message.swap(message);
    last_words.result.swap(result);
  }
  if (ceiling != 0) return;  // a command has one limit
  ceiling = std::max(kLeastCeiling, *limit + std::min(*limit / kMarginsInLimit, SIZE_MAX - *limit));

  // Left to itself, glibc raises these until each thread's arena may keep 64 MiB that was freed,
  // out of the reach of malloc_trim().
  const int kept = static_cast<int>(std::clamp<std::size_t>(*limit / 512, 128 << 10, 32 << 20));
  mallopt(M_MMAP_THRESHOLD, kept);
  mallopt(M_TRIM_THRESHOLD, kept);
  std::thread(watch_resident_size).detach();
}

void admit_to_heap(std::size_t bytes) {
  const std::size_t step = ceiling.load(std::memory_order_relaxed) / kStepsInCeiling;
  if (step == 0) return;

  // Threads add to the shared count in batches.
  thread_local std::size_t batch = 0;
  batch += bytes;
  if (batch < step / 16) return;
  since_measuring += std::exchange(batch, 0);
  if (since_measuring < step) return;
  since_measuring = 0;
  demand_room(bytes);
}

}  // namespace geodesic::cli
