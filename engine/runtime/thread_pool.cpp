#include "engine/runtime/thread_pool.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <optional>

namespace geodesic {

struct ThreadPool::Workers {
  explicit Workers(int threads) : arena(threads) {}

  // Without it, oneTBB starts no more threads than there are cores.
  std::optional<tbb::global_control> allowance;
  tbb::task_arena arena;
};

ThreadPool::ThreadPool(int threads, bool is_whole) : workers_(std::make_unique<Workers>(threads)) {
  if (!is_whole) return;
  workers_->allowance.emplace(tbb::global_control::max_allowed_parallelism,
                              std::max(threads, tbb::info::default_concurrency()));
}

ThreadPool::~ThreadPool() = default;

void ThreadPool::execute(absl::FunctionRef<void()> work) { workers_->arena.execute(work); }

void ThreadPool::parallel_for(std::size_t count, absl::FunctionRef<void(std::size_t, int)> work) {
  execute([&] {
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count), [&](const auto& range) {
      const int thread = tbb::this_task_arena::current_thread_index();
      for (std::size_t index = range.begin(); index < range.end(); ++index) work(index, thread);
    });
  });
}

}  // namespace geodesic
