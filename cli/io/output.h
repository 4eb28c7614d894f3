#pragma once

#include <absl/strings/str_cat.h>

#include <atomic>
#include <cstddef>
#include <string>
#include <system_error>

namespace geodesic::cli {

// The results can no longer be written, so there is no point in going on to another config.
class OutputError : public std::system_error {
 public:
  explicit OutputError(int number)
      : std::system_error(number, std::generic_category(), "cannot write the output") {}
};

// Buffered results. Nothing leaves but by a flush, so a short result appears whole or not at all.
class Output {
 public:
  Output(int descriptor, const std::atomic<bool>& interrupted)
      : descriptor_(descriptor), interrupted_(interrupted) {}

  // Takes strings and numbers.
  template <class... Pieces>
  void print(const Pieces&... pieces) {
    absl::StrAppend(&pending_, pieces...);
  }

  // What has not been flushed, to append to or to take back.
  std::string& pending() { return pending_; }

  bool full() const { return pending_.size() >= kBufferBytes; }

  // Throws OutputError.
  void flush();

  // At the end: a network file system may tell of a full disk only when the file is closed.
  void confirm() const;

 private:
  static constexpr std::size_t kBufferBytes = std::size_t{64} * 1024;

  bool wait_for_reader() const;

  int descriptor_;
  const std::atomic<bool>& interrupted_;
  std::string pending_;
};

}  // namespace geodesic::cli
