#include <fcntl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <new>

#include "cli/io/failure.h"
#include "cli/io/last_words.h"
#include "cli/program.h"
#include "cli/run_rank.h"
#include "engine/patterns/pattern_tables.h"
#include "engine/runtime/thread.h"

namespace {

using namespace geodesic::cli;

std::atomic<bool> interrupted = false;
static_assert(std::atomic<bool>::is_always_lock_free, "a signal handler sets it");

// The next file to be opened would take a closed stream's number, and get what is written to that.
// These stand-ins can be neither read nor written.
void hold_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/", O_PATH);
  }
}

void handle_signals(bool is_rank) {
  // Without SA_RESTART, so that a read or write that is blocked notices too.
  struct sigaction stop {};
  stop.sa_handler = [](int) { interrupted = true; };
  sigaction(SIGINT, &stop, nullptr);
  sigaction(SIGTERM, &stop, nullptr);
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &stop, nullptr);  // as nohup asks
  // mpirun passes this one on, whereas it kills the job soon after either of those.
  if (is_rank) sigaction(SIGUSR1, &stop, nullptr);

  std::signal(SIGPIPE, SIG_DFL);  // a closed pipe ends us quietly, whatever the parent chose
  std::signal(SIGXFSZ, SIG_IGN);  // a file that may grow no more is reported, like a full disk
}

// When the system refuses a thread, oneTBB throws inside its own workers, where nobody can catch.
[[noreturn]] void report_and_exit() {
  if (!std::current_exception()) std::abort();
  end_at_once(current_failure().message.c_str());
  std::_Exit(static_cast<int>(ExitCode::stopped));
}

// A search needs more stack than `ulimit -s` may give the main thread.
void with_search_stack(const std::function<void()>& work) {
  rlimit stack{};
  if (getrlimit(RLIMIT_STACK, &stack) != 0 || stack.rlim_cur >= geodesic::Thread::kSearchStack)
    return work();
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);  // so that they reach the thread that may be blocked
  const geodesic::Thread thread(geodesic::Thread::kSearchStack, [&] {
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    work();
  });
}

ExitCode run(const std::vector<std::string>& words) {
  const std::optional<Launch> launch = launch_of_process();
  handle_signals(launch.has_value());
  geodesic::TableCache tables(geodesic::TableCache::default_folder());
  Console console{Output(STDOUT_FILENO, interrupted),
                  Messages(std::cerr, isatty(STDERR_FILENO) != 0), interrupted, &tables};
  return launch ? run_rank(*launch, words, console) : run_program(words, console);
}

}  // namespace

// A sanitizer brings its own operator new, and memory that no limit should count.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define GEODESIC_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define GEODESIC_SANITIZED
#endif
#endif

#ifndef GEODESIC_SANITIZED
[[gnu::noinline]] void* operator new(std::size_t bytes) {
  admit_to_heap(bytes);
  void* memory = std::malloc(bytes);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
  std::free(memory);
}

// Takes the place of the C library's, since Open MPI has no other hook for a failure to start.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): its name is reserved
extern "C" [[gnu::weak]] void _exit(int code) {
  for (;;) syscall(SYS_exit_group, is_joining_ranks() ? static_cast<int>(ExitCode::stopped) : code);
}
#endif

int main(int count, char** words) {
  hold_closed_streams();
  std::set_terminate(report_and_exit);
#ifndef GEODESIC_SANITIZED
  arm_memory_guard();
#endif
  int code = 0;
  with_search_stack([&] { code = static_cast<int>(run({words + 1, words + count})); });
#ifndef GEODESIC_SANITIZED
  std::_Exit(code);  // work that was abandoned may still use what exit() would destroy
#endif
  return code;
}
