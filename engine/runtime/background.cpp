#include "engine/runtime/background.h"

#include <atomic>
#include <thread>

#include "engine/runtime/thread.h"

namespace geodesic {
namespace {

std::atomic<int> in_the_background = 0;

}  // namespace

void in_background(std::function<void()> work) {
  Thread thread(Thread::kSearchStack, [work = std::move(work)]() mutable {
    work();
    work = nullptr;
    --in_the_background;
  });
  ++in_the_background;
  thread.detach();
}

void wait_for_background(absl::FunctionRef<bool()> is_stopped) {
  using namespace std::chrono_literals;
  while (in_the_background > 0 && !is_stopped()) std::this_thread::sleep_for(100us);
}

}  // namespace geodesic
