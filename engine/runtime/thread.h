#pragma once

#include <absl/functional/function_ref.h>
#include <pthread.h>

#include <chrono>
#include <cstddef>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <utility>

namespace geodesic {

// A thread with a stack of a known size, joined on destruction. That of std::thread follows
// `ulimit -s`, and is only 2 MiB where that is "unlimited".
class Thread {
 public:
  static constexpr std::size_t kSearchStack = std::size_t{8} << 20;  // diagrams recurse by variable
  static constexpr std::size_t kSmallStack = std::size_t{1} << 20;

  Thread() = default;

  // `work` must not throw. Throws std::system_error if the system refuses.
  Thread(std::size_t stack_bytes, std::function<void()> work);
  Thread(Thread&& other) noexcept : handle_(std::exchange(other.handle_, std::nullopt)) {}
  Thread& operator=(Thread&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Thread();

  void detach();

 private:
  std::optional<pthread_t> handle_;
};

// How many of `wanted` further threads the system would let run at once.
int startable_threads(int wanted);

// Starts work that nobody may wait for, so it must own all that it uses.
void in_background(std::function<void()> work);

// Returns once none of that runs, or holds memory, or when told to stop.
void wait_for_background(absl::FunctionRef<bool()> is_stopped);

// Returns work(), for work that cannot poll, such as a library's parser. If `poll` throws first,
// the work is left in the background. Brief work always finishes.
template <class Work>
auto unless_stopped(Work work, absl::FunctionRef<void()> poll) {
  using namespace std::chrono_literals;
  auto task = std::make_shared<std::packaged_task<decltype(work())()>>(std::move(work));
  auto result = task->get_future();
  in_background([task = std::move(task)] { (*task)(); });
  for (auto wait = 100ms; result.wait_for(wait) != std::future_status::ready; wait = 10ms) poll();
  return result.get();
}

}  // namespace geodesic
