#pragma once

#include <atomic>
#include <streambuf>
#include <string>
#include <vector>

namespace geodesic::cli {

// A file of any length, or standard input for "-", less its byte order mark. Opening and reading
// throw InputError with the cause, or LimitReached on an interrupt.
class InputFile : public std::streambuf {
 public:
  InputFile(const std::string& path, const std::atomic<bool>& interrupted);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile() override;

  // For messages.
  const std::string& name() const { return name_; }

 protected:
  int_type underflow() override;

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  const std::atomic<bool>& interrupted_;
  std::vector<char> buffer_;
  int descriptor_;
};

}  // namespace geodesic::cli
