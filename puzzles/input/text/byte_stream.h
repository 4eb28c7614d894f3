#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

struct z_stream_s;

namespace geodesic {

// The bytes of a file, unpacked if it is gzipped; "-" is standard input. Failures throw InputError.
//
// It calls inflate() itself, since gzread() passes over whatever follows the last whole member.
class ByteStream {
 public:
  // `poll` may throw to end the reading. It is called after each read, also one that a signal cut.
  ByteStream(const std::filesystem::path& path, std::function<void()> poll);
  ByteStream(const ByteStream&) = delete;
  ~ByteStream();

  const std::string& name() const { return name_; }
  std::uint64_t bytes_read() const { return bytes_read_; }  // before unpacking

  // Fills all of `out`, unless the file ends first. Returns how much it filled.
  std::size_t read(std::span<char> out);

 private:
  [[noreturn]] void fail(const std::string& cause) const;
  bool refill();
  std::size_t unpack(std::span<char> out);

  std::string name_;
  std::function<void()> poll_;
  int descriptor_;
  std::vector<char> buffer_;
  std::span<char> unread_;
  std::uint64_t bytes_read_ = 0;
  std::unique_ptr<z_stream_s> gzip_;  // null for a plain file
  bool is_between_members_ = false;
};

}  // namespace geodesic
