#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <memory>

namespace geodesic {

// The threads behind a Runtime, which says what these functions promise.
class ThreadPool {
 public:
  // Only a pool that `is_whole` may raise the process's allowance of threads; its parts share that.
  ThreadPool(int threads, bool is_whole);
  ~ThreadPool();

  void execute(absl::FunctionRef<void()> work);
  void parallel_for(std::size_t count, absl::FunctionRef<void(std::size_t, int)> work);

 private:
  struct Workers;
  std::unique_ptr<Workers> workers_;
};

}  // namespace geodesic
