#pragma once

#include <pthread.h>

#include <cstddef>
#include <functional>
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

}  // namespace geodesic
