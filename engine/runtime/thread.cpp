#include <atomic>
#include <memory>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "engine/runtime/thread.h"

namespace geodesic {
namespace {

void* run_and_delete(void* work) {
  const std::unique_ptr<std::function<void()>> owned(static_cast<std::function<void()>*>(work));
  (*owned)();
  return nullptr;
}

std::atomic<int> in_the_background = 0;

}  // namespace

Thread::Thread(std::size_t stack_bytes, std::function<void()> work) {
  auto* const passed = new std::function<void()>(std::move(work));
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  const int error = pthread_create(&handle_.emplace(), &attributes, run_and_delete, passed);
  pthread_attr_destroy(&attributes);
  if (error == 0) return;
  delete passed;
  throw std::system_error(error, std::generic_category(), "cannot start a thread");
}

Thread::~Thread() {
  if (handle_) pthread_join(*handle_, nullptr);
}

void Thread::detach() { pthread_detach(std::exchange(handle_, std::nullopt).value()); }

int startable_threads(int wanted) {
  std::mutex gate;
  std::vector<Thread> threads;
  const std::lock_guard closed(gate);
  try {
    while (std::ssize(threads) < wanted) {
      threads.emplace_back(Thread::kSmallStack / 4, [&] { const std::lock_guard passed(gate); });
    }
  } catch (const std::system_error&) {
  }
  return static_cast<int>(threads.size());
}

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
