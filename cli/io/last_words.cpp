#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

#include "cli/io/failure.h"
#include "cli/io/last_words.h"
#include "engine/runtime/machine.h"
#include "engine/runtime/thread.h"
#include "engine/store/state_log.h"

namespace geodesic::cli {
namespace {

std::mutex last_words_mutex;  // under which nothing allocates, until the end
LastWords* innermost_words = nullptr;

// The ceiling lies this share above the limit, so that a search meets its own budget first.
constexpr std::size_t kMarginsInLimit = 13;

// Under any limit, the program can read a small config and report that it goes no further.
constexpr std::size_t kLeastCeiling = 12 << 20;

// The resident size is measured whenever this share of the ceiling has been allocated.
constexpr std::size_t kStepsInCeiling = 128;

bool is_armed = false;
std::atomic<std::size_t> ceiling = 0;  // none
alignas(64) std::atomic<std::size_t> since_measuring = 0;

void demand_room(std::size_t bytes) {
  if (room_under(ceiling, bytes) < bytes) end_at_once(nullptr);
}

// For memory that is touched long after it is allocated, and that of C libraries. It looks again
// before a thread could have filled the room that is left.
[[noreturn]] void watch_resident_size() {
  sigset_t all;  // a signal must cut short a write of the main thread, not this sleep
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);
  constexpr std::size_t kBytesPerMicrosecond = 4000;
  for (;;) {
    const std::size_t room = ceiling - std::min<std::size_t>(ceiling, resident_bytes());
    if (room == 0) demand_room(1);
    std::this_thread::sleep_for(std::chrono::microseconds(
        std::clamp<std::size_t>(room / kBytesPerMicrosecond, 500, 100'000)));
  }
}

}  // namespace

LastWords::LastWords(std::string activity, Write write)
    : activity_(std::move(activity)), write_(std::move(write)) {
  const std::lock_guard lock(last_words_mutex);
  outer_ = std::exchange(innermost_words, this);
}

LastWords::~LastWords() {
  const std::lock_guard lock(last_words_mutex);
  innermost_words = outer_;
}

void end_at_once(const char* cause) {
  thread_local bool is_ending = false;
  if (std::exchange(is_ending, true)) return;
  last_words_mutex.lock();
  try {
    const std::string activity = innermost_words ? innermost_words->activity_ : "the program";
    const std::string message = cause ? cause : activity + " takes more than the memory limit";
    std::fprintf(stderr, "geodesic: %s\n", message.c_str());
    for (const LastWords* words = innermost_words; words != nullptr; words = words->outer_) {
      if (words->write_) words->write_(message);
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "geodesic: %s\n", error.what());
  }
  std::_Exit(static_cast<int>(ExitCode::stopped));
}

void arm_memory_guard() {
  is_armed = true;
  // glibc maps 64 MiB for each thread's arena.
  if (const auto space = limited_address_space()) {
    mallopt(M_ARENA_MAX, static_cast<int>(std::clamp<std::size_t>(space->limit >> 30, 1, 1024)));
  }
}

void guard_memory(std::size_t limit) {
  if (!is_armed) return;
  const std::size_t margin = std::min(limit / kMarginsInLimit, SIZE_MAX - limit);
  if (ceiling.exchange(std::max(kLeastCeiling, limit + margin)) != 0) return;

  // Left to itself, glibc raises these until each thread's arena may keep 64 MiB that was freed,
  // out of the reach of malloc_trim().
  const int kept = static_cast<int>(std::clamp<std::size_t>(limit / 512, 128 << 10, 32 << 20));
  mallopt(M_MMAP_THRESHOLD, kept);
  mallopt(M_TRIM_THRESHOLD, kept);
  Thread(Thread::kSmallStack, watch_resident_size).detach();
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
