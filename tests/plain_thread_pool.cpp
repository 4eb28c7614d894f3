// Takes the place of engine/runtime/thread_pool.cpp under ThreadSanitizer, which cannot see the
// forks and joins inside a packaged oneTBB. Suppressing its reports would hide ours too, since all
// our parallel code runs below oneTBB's frames.

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

#include "engine/runtime/thread_pool.h"

namespace geodesic {

struct ThreadPool::Workers {
  int count;
};

ThreadPool::ThreadPool(int threads, bool /*is_whole*/)
    : workers_(std::make_unique<Workers>(Workers{threads})) {}

ThreadPool::~ThreadPool() = default;

void ThreadPool::execute(absl::FunctionRef<void()> work) { work(); }

void ThreadPool::parallel_for(std::size_t count, absl::FunctionRef<void(std::size_t, int)> work) {
  // Each thread has a first index of its own, so that even brief work is shared. The counter is
  // relaxed, so that it orders nothing.
  const int threads = static_cast<int>(std::min<std::size_t>(workers_->count, count));
  std::atomic<std::size_t> next = threads;
  const auto run = [&](int thread) {
    for (std::size_t index = thread; index < count;
         index = next.fetch_add(1, std::memory_order_relaxed)) {
      work(index, thread);
    }
  };
  std::vector<std::future<void>> others;
  for (int thread = 1; thread < threads; ++thread) {
    others.push_back(std::async(std::launch::async, run, thread));
  }
  run(0);
  for (std::future<void>& other : others) other.get();
}

}  // namespace geodesic
