#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "engine/store/descriptor.h"

namespace geodesic {

// Raise it whenever a file of a work folder, or what a sweep saves, changes its meaning.
inline constexpr std::uint64_t kWorkFormat = 1;

// A finished file of compressed blocks, which never changes. Any number of threads may read it. It
// holds no descriptor, and leaves the disk with its last pointer unless a checkpoint names it.
class WorkFile {
 public:
  struct Block {
    std::uint64_t key = 0;
    std::uint64_t bytes = 0;  // before compression
    std::uint64_t offset = 0;
    std::uint64_t stored_bytes = 0;
    std::uint64_t checksum = 0;
  };

  // Opens a file that an earlier run left, and checks all of it. Throws InputError if it is
  // missing, damaged or another puzzle's.
  WorkFile(std::filesystem::path path, std::uint64_t fingerprint);
  WorkFile(const WorkFile&) = delete;
  ~WorkFile();

  const std::filesystem::path& path() const { return path_; }

  // By key. Blocks with equal keys are in no particular order.
  std::span<const Block> blocks() const { return blocks_; }
  std::span<const Block> blocks_with(std::uint64_t key) const;

  // Fills the first block.bytes of `out`. Throws InputError if the block is damaged.
  void read(const Block& block, std::span<std::byte> out) const;

  template <class Item>
  void read(const Block& block, std::vector<Item>& items) const {
    items.resize(block.bytes / sizeof(Item));
    read(block, std::as_writable_bytes(std::span(items)));
  }

 private:
  friend class WorkFileWriter;
  friend class WorkFolder;

  WorkFile(std::filesystem::path path, std::vector<Block> blocks);
  std::span<const std::byte> read_stored(const Descriptor& file, const Block& block) const;

  std::filesystem::path path_;
  std::vector<Block> blocks_;
  mutable bool is_kept_;  // whether it is synced and stays on disk
};

using WorkFilePointer = std::shared_ptr<const WorkFile>;

// Makes a WorkFile; see WorkFolder::new_file(). Without finish() it leaves nothing behind. Failures
// such as a full disk throw std::system_error.
class WorkFileWriter {
 public:
  // What each thread that writes or reads blocks of up to a mebibyte holds for that, for as long as
  // it lives. This and the index of a file (a Block each) are the caller's to reserve.
  static constexpr std::size_t kBytesPerThread = 2 << 20;

  WorkFileWriter(std::filesystem::path path, std::filesystem::path draft_path,
                 std::uint64_t fingerprint);
  WorkFileWriter(const WorkFileWriter&) = delete;
  ~WorkFileWriter();

  // Any number of threads may add at once. `level` is zstd's: below 1 it is faster and looser.
  void add(std::uint64_t key, std::span<const std::byte> bytes, int level = 1);

  // Does not wait for the disk: that is done when a checkpoint first names the file.
  WorkFilePointer finish();

 private:
  friend class WorkFolder;

  WorkFilePointer finish(bool syncs);

  std::filesystem::path path_;
  std::filesystem::path draft_path_;
  std::uint64_t fingerprint_;
  Descriptor draft_;
  std::mutex mutex_;
  std::uint64_t end_;
  std::vector<WorkFile::Block> blocks_;
};

}  // namespace geodesic
