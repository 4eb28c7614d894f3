#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "engine/store/descriptor.h"
#include "engine/work/work_folder.h"

namespace geodesic {

// One thread's means of compressing blocks, each with a checksum. Results last until the next call.
class Packer {
 public:
  // About what it holds, beside four times its largest block.
  static constexpr std::size_t kBytes = 512 << 10;

  Packer();
  ~Packer();

 private:
  friend class ScratchFile;
  struct Parts;

  std::span<const std::byte> pack(std::span<const std::byte> block);

  std::unique_ptr<Parts> parts_;
};

// Compressed blocks that are needed only while the process lives. Unlike a WorkFile it keeps no
// index in memory, and can be read while it grows. Any thread may append and read.
class ScratchFile {
 public:
  struct Place {
    std::uint64_t offset = 0;
    std::uint64_t bytes = 0;
  };

  // The place of a block that changes, with room for it to grow.
  struct Slot {
    Place place;
    std::uint64_t room = 0;
  };

  // What saving or restoring holds.
  static constexpr std::size_t kCopyBytes = 1 << 20;

  // It begins with what save() returned, if that is given, at the same places.
  explicit ScratchFile(WorkFolder& folder, std::span<const WorkFilePointer> saved = {});
  ~ScratchFile();

  std::uint64_t serial() const { return serial_; }  // no other has the same
  std::uint64_t bytes() const { return end_; }

  Place append(std::span<const std::byte> block, Packer& packer);

  // Not for a file that is saved.
  void rewrite(Slot& slot, std::span<const std::byte> block, Packer& packer);

  // Throws InputError if the block is damaged.
  std::span<const std::byte> read(Place place, Packer& packer) const;

  // Lasting files that hold all of it. Each call copies only what is new.
  const std::vector<WorkFilePointer>& save(WorkFolder& folder);
  std::uint64_t unsaved_bytes() const { return end_ - saved_bytes_; }

 private:
  [[noreturn]] void refuse() const;

  std::filesystem::path path_;
  Descriptor file_;
  std::uint64_t serial_;
  std::atomic<std::uint64_t> end_ = 0;
  std::vector<WorkFilePointer> saved_;
  std::uint64_t saved_bytes_ = 0;
};

}  // namespace geodesic
