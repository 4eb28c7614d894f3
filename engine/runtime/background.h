#pragma once

#include <absl/functional/function_ref.h>

#include <chrono>
#include <functional>
#include <future>
#include <memory>
#include <utility>

namespace geodesic {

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
