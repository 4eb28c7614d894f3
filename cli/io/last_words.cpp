#include "cli/io/last_words.h"

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <utility>

#include "cli/io/failure.h"

namespace geodesic::cli {
namespace {

std::mutex last_words_mutex;  // under which nothing allocates, until the end
LastWords* innermost_words = nullptr;

}  // namespace

LastWords::LastWords(std::string activity, Write write)
    : activity_(std::move(activity)), write_(std::move(write)) {
  const std::lock_guard lock(last_words_mutex);
  outer_ = std::exchange(innermost_words, this);
}

LastWords::~LastWords() {
  const std::lock_guard lock(last_words_mutex);
  innermost_words = outer_;
}

void end_at_once(const char* cause) {
  thread_local bool is_ending = false;
  if (std::exchange(is_ending, true)) return;
  last_words_mutex.lock();
  try {
    const std::string activity = innermost_words ? innermost_words->activity_ : "the program";
    const std::string message = cause ? cause : activity + " takes more than the memory limit";
    std::fprintf(stderr, "geodesic: %s\n", message.c_str());
    for (const LastWords* words = innermost_words; words != nullptr; words = words->outer_) {
      if (words->write_) words->write_(message);
    }
  } catch (const std::exception& error) {
    std::fprintf(stderr, "geodesic: %s\n", error.what());
  }
  std::_Exit(static_cast<int>(ExitCode::stopped));
}

}  // namespace geodesic::cli
