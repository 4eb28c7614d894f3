#pragma once

#include <absl/strings/str_cat.h>

#include <string>

namespace geodesic {

// Text on its way out. A subclass sends it on, so that endless moves take constant memory.
class TextBuffer {
 public:
  virtual ~TextBuffer() = default;

  // Takes strings and numbers.
  template <class... Pieces>
  void print(const Pieces&... pieces) {
    absl::StrAppend(&pending_, pieces...);
  }

  // What has not been flushed, to append to or to take back.
  std::string& pending() { return pending_; }

  virtual void flush() {}
  void flush_if_full() {
    if (pending_.size() >= kFullBytes) flush();
  }

 private:
  static constexpr std::size_t kFullBytes = std::size_t{64} << 10;

  std::string pending_;
};

}  // namespace geodesic
