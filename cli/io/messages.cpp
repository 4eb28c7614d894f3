#include "cli/io/messages.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <cmath>
#include <ostream>

#include "puzzles/input/text/text.h"

namespace geodesic::cli {
namespace {

constexpr const char* kEraseLine = "\r\x1b[K";

std::string clock_time(double seconds) {
  const auto whole = static_cast<std::uint64_t>(std::round(seconds));
  if (whole < 3600) return absl::StrFormat("%d:%02d", whole / 60, whole % 60);
  return absl::StrFormat("%d:%02d:%02d", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

void Messages::notice(const std::string& line) {
  const std::lock_guard lock(mutex_);
  erase_progress();
  stream_ << line + '\n' << std::flush;
}

void Messages::begin_progress(Interval interval, const char* depth_name, const char* counted) {
  const std::lock_guard lock(mutex_);
  depth_name_ = depth_name;
  counted_ = counted;
  interval_ = interval;
  last_logged_ = 0;
  first_.reset();
  progress_wanted_ = terminal_ || interval;
}

void Messages::end_progress() {
  const std::lock_guard lock(mutex_);
  progress_wanted_ = false;
  erase_progress();
}

void Messages::progress(const Progress& progress) {
  const std::lock_guard lock(mutex_);
  if (!progress_wanted_) return;
  if (first_ && progress.seconds < first_->seconds) last_logged_ = 0;  // another search has begun
  if (!first_ || first_->states == 0 || progress.states < first_->states ||
      progress.seconds < first_->seconds)
    first_ = progress;
  if (!interval_) {
    stream_ << kEraseLine + line_for(progress) << std::flush;
    progress_visible_ = true;
  } else if (progress.seconds >= last_logged_ + interval_->count()) {
    last_logged_ =
        std::max(last_logged_ + interval_->count(), progress.seconds - interval_->count());
    stream_ << line_for(progress) + '\n' << std::flush;
  }
}

std::string Messages::line_for(const Progress& progress) {
  constexpr double kLongestForecast = 1e9;
  const auto states = static_cast<double>(progress.states);
  const double rate = progress.states > first_->states
                          ? (states - first_->states) / (progress.seconds - first_->seconds)
                          : states / progress.seconds;
  std::string line = absl::StrCat(depth_name_, " ", progress.depth, ", ", rounded_count(states),
                                  " ", counted_, ", ", rounded_count(rate), "/s");
  if (progress.lower_bound && progress.best_length) {
    line =
        absl::StrCat("best ", *progress.best_length, " moves, lower bound ", *progress.lower_bound);
  } else if (progress.lower_bound > progress.depth) {
    line = absl::StrCat("no moves yet, lower bound ", *progress.lower_bound);
  }
  absl::StrAppend(&line, ", ", rounded_bytes(progress.memory_bytes), ", ",
                  clock_time(progress.seconds));
  if (progress.all_states && states > 0 && states <= *progress.all_states) {
    absl::StrAppendFormat(&line, ", %.1f%%", 100 * states / *progress.all_states);
    const double left = (*progress.all_states - states) / rate;
    if (left < kLongestForecast) absl::StrAppend(&line, ", ", clock_time(left), " left");
  }
  return line;
}

void Messages::erase_progress() {
  if (progress_visible_) stream_ << kEraseLine << std::flush;
  progress_visible_ = false;
}

}  // namespace geodesic::cli
