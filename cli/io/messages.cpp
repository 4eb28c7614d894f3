#include "cli/io/messages.h"

#include <absl/strings/str_cat.h>

#include <ostream>

#include "puzzles/input/text/text.h"

namespace geodesic::cli {
namespace {

constexpr const char* kEraseLine = "\r\x1b[K";

}  // namespace

void Messages::notice(const std::string& line) {
  const std::lock_guard lock(mutex_);
  erase_progress();
  stream_ << line + '\n' << std::flush;
}

void Messages::begin_progress(const char* depth_name, const char* counted) {
  const std::lock_guard lock(mutex_);
  depth_name_ = depth_name;
  counted_ = counted;
  progress_wanted_ = terminal_;
}

void Messages::end_progress() {
  const std::lock_guard lock(mutex_);
  progress_wanted_ = false;
  erase_progress();
}

void Messages::progress(const Progress& progress) {
  const std::lock_guard lock(mutex_);
  if (!progress_wanted_) return;
  const auto states = static_cast<double>(progress.states);
  std::string line =
      absl::StrCat(depth_name_, " ", progress.depth, ", ", rounded_count(states), " ", counted_,
                   ", ", rounded_count(states / progress.seconds), "/s");
  if (progress.lower_bound && progress.best_length) {
    line =
        absl::StrCat("best ", *progress.best_length, " moves, lower bound ", *progress.lower_bound);
  } else if (progress.lower_bound > progress.depth) {
    line = absl::StrCat("no moves yet, lower bound ", *progress.lower_bound);
  }
  stream_ << absl::StrCat(kEraseLine, line, ", ", rounded_bytes(progress.memory_bytes))
          << std::flush;
  progress_visible_ = true;
}

void Messages::erase_progress() {
  if (progress_visible_) stream_ << kEraseLine << std::flush;
  progress_visible_ = false;
}

}  // namespace geodesic::cli
