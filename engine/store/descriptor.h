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

  int number() const { return number_; }

  // Returns false if the file ends too soon.
  bool read_at(std::uint64_t offset, std::span<std::byte> bytes) const;
  void write_at(std::uint64_t offset, std::span<const std::byte> bytes) const;

  // Returns once what was written would survive a power cut, where the file system can tell.
  void sync() const;

  // For a file that was written: a network file system may tell of a full disk only now.
  void close();

  // A lock ends with this descriptor, or with the process.
  enum class Lock { taken, held_by_another, unsupported };
  Lock try_lock() const;

 private:
  [[noreturn]] void fail(const char* action) const;

  std::filesystem::path path_;
  int number_;
};

// Makes a folder's new, renamed and removed entries last, where that is possible.
void sync_folder(const std::filesystem::path& path);

}  // namespace geodesic
