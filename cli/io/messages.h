#pragma once

#include <absl/cleanup/cleanup.h>

#include <iosfwd>
#include <mutex>
#include <string>

#include "engine/runtime/runtime.h"

namespace geodesic::cli {

// Standard error: lines for people and, on a terminal, one progress line that they replace.
// Any thread may call it.
class Messages {
 public:
  Messages(std::ostream& stream, bool terminal) : stream_(stream), terminal_(terminal) {}

  void notice(const std::string& line);
  void error(const std::string& message) { notice("geodesic: " + message); }

  // Progress shows only while the result lives, so a late report cannot land among results.
  // With an `interval`, it is a new line that often instead, terminal or not.
  using Interval = std::optional<std::chrono::duration<double>>;
  [[nodiscard]] auto show_progress(bool is_quiet, Interval interval,
                                   const char* depth_name = "depth",
                                   const char* counted = "states") {
    if (!is_quiet || interval) begin_progress(interval, depth_name, counted);
    return absl::Cleanup([this] { end_progress(); });
  }
  void progress(const Progress& progress);

 private:
  std::string line_for(const Progress& progress);
  void begin_progress(Interval interval, const char* depth_name, const char* counted);
  void end_progress();
  void erase_progress();

  std::ostream& stream_;
  bool terminal_;
  std::mutex mutex_;
  const char* depth_name_ = "";
  const char* counted_ = "";
  Interval interval_;
  double last_logged_ = 0;
  std::optional<Progress> first_;  // of a search that may have resumed
  bool progress_wanted_ = false;
  bool progress_visible_ = false;
};

}  // namespace geodesic::cli
