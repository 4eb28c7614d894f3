#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <mutex>

#include "cli/failure.h"
#include "cli/program.h"
#include "engine/heuristic/pattern_tables.h"

namespace {

using namespace geodesic::cli;

std::atomic<bool> interrupted = false;
static_assert(std::atomic<bool>::is_always_lock_free, "a signal handler sets it");

void handle_signals() {
  // Without SA_RESTART, so that a read or write that is blocked notices too.
  struct sigaction stop {};
  stop.sa_handler = [](int) { interrupted = true; };
  sigaction(SIGINT, &stop, nullptr);
  sigaction(SIGTERM, &stop, nullptr);

  std::signal(SIGPIPE, SIG_DFL);  // a closed pipe ends us quietly, whatever the parent chose
  std::signal(SIGXFSZ, SIG_IGN);  // a file that may grow no more is reported, like a full disk
}

// When the system refuses a thread, oneTBB throws inside its own workers, where nobody can catch.
[[noreturn]] void report_and_exit() {
  static std::mutex first;
  first.lock();
  if (!std::current_exception()) std::abort();
  std::cerr << "geodesic: " << current_failure().message << '\n';
  std::_Exit(static_cast<int>(ExitCode::stopped));
}

// The XDG Base Directory Specification has empty and relative paths ignored.
std::optional<std::filesystem::path> cache_folder() {
  const auto folder_in = [](const char* variable) {
    const char* value = std::getenv(variable);
    return std::filesystem::path(value == nullptr ? "" : value);
  };
  std::filesystem::path caches = folder_in("XDG_CACHE_HOME");
  if (!caches.is_absolute()) caches = folder_in("HOME") / ".cache";
  return caches.is_absolute() ? std::optional(caches / "geodesic") : std::nullopt;
}

}  // namespace

int main(int count, char** words) {
  handle_signals();
  std::set_terminate(report_and_exit);
  geodesic::TableCache tables(cache_folder());
  Console console{Output(STDOUT_FILENO, interrupted),
                  Messages(std::cerr, isatty(STDERR_FILENO) != 0), interrupted, &tables};
  return static_cast<int>(run_program({words + 1, words + count}, console));
}
