#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>

namespace geodesic {

// An open file or folder. Failures throw std::system_error, which names it and the cause.
class Descriptor {
 public:
  Descriptor(std::filesystem::path path, int flags);  // those of open(2)
  Descriptor(const Descriptor&) = delete;
  ~Descriptor();

  // Returns false if the file ends too soon.
  bool read_at(std::uint64_t offset, std::span<std::byte> bytes) const;
  void write_at(std::uint64_t offset, std::span<const std::byte> bytes) const;

  // Returns once what was written would survive a power cut.
  void sync() const;

  // Returns false if another holds the lock. It ends with this descriptor, or with the process.
  bool try_lock() const;

 private:
  [[noreturn]] void fail(const char* action) const;

  std::filesystem::path path_;
  int number_;
};

}  // namespace geodesic
