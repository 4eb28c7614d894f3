#pragma once

#include <absl/functional/function_ref.h>

#include <chrono>
#include <future>
#include <memory>
#include <utility>

#include "engine/runtime/thread.h"

namespace geodesic::cli {

// Returns work(), for work that cannot poll, such as a library's parser. If `poll` throws first,
// the work is left to end by itself, so it must own all that it uses. Brief work always finishes.
template <class Work>
auto unless_stopped(Work work, absl::FunctionRef<void()> poll) {
  using namespace std::chrono_literals;
  const auto task = std::make_shared<std::packaged_task<decltype(work())()>>(std::move(work));
  auto result = task->get_future();
  Thread(Thread::kSearchStack, [task] { (*task)(); }).detach();
  for (auto wait = 100ms; result.wait_for(wait) != std::future_status::ready; wait = 10ms) poll();
  return result.get();
}

}  // namespace geodesic::cli
