#include "engine/work/work_file.h"

#include <absl/strings/str_cat.h>
#include <fcntl.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <new>
#include <system_error>
#include <utility>

#include "engine/model/errors.h"

namespace geodesic {
namespace {

namespace fs = std::filesystem;

constexpr std::array<char, 8> kMagic{'g', 'e', 'o', 'd', 'e', 's', 'i', 'c'};

// A file is this, the blocks, and their index.
struct Header {
  std::array<char, 8> magic = kMagic;
  std::uint64_t format = kWorkFormat;
  std::uint64_t fingerprint = 0;
  std::uint64_t index_offset = 0;
  std::uint64_t blocks = 0;
  std::uint64_t index_checksum = 0;
  std::uint64_t checksum = 0;  // of the fields above
};

std::uint64_t checksum_of(std::span<const std::byte> bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::uint64_t checksum_of(const Header& header) {
  return checksum_of(std::as_bytes(std::span(&header, 1)).first(offsetof(Header, checksum)));
}

[[noreturn]] void refuse(const fs::path& path, const std::string& fault) {
  throw InputError(absl::StrCat(path.string(), " ", fault,
                                "; restore it from a copy, or begin again in another work folder"));
}

bool is_sound_index(std::span<const WorkFile::Block> blocks, std::uint64_t file_size) {
  // At its densest, zstd gives 128 KiB of one byte in four.
  constexpr std::uint64_t kBestRatio = 1 << 15;
  const auto fits = [&](const WorkFile::Block& block) {
    return block.offset <= file_size && block.stored_bytes <= file_size - block.offset &&
           block.bytes / kBestRatio <= block.stored_bytes;
  };
  return std::ranges::all_of(blocks, fits) &&
         std::ranges::is_sorted(blocks, {}, &WorkFile::Block::key);
}

// Room for one compressed block.
std::span<std::byte> thread_buffer(std::size_t bytes) {
  thread_local std::vector<std::byte> buffer;
  if (buffer.size() < bytes) buffer = std::vector<std::byte>(bytes);
  return std::span(buffer).first(bytes);
}

std::span<const std::byte> compress(std::span<const std::byte> bytes, int level) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  &ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  const std::span<std::byte> room = thread_buffer(ZSTD_compressBound(bytes.size()));
  const std::size_t size =
      ZSTD_compressCCtx(context.get(), room.data(), room.size(), bytes.data(), bytes.size(), level);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();  // with ample room, nothing else can fail
  return room.first(size);
}

std::size_t decompress(std::span<const std::byte> stored, std::span<std::byte> out) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                  &ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  return ZSTD_decompressDCtx(context.get(), out.data(), out.size(), stored.data(), stored.size());
}

}  // namespace

WorkFile::WorkFile(fs::path path, std::vector<Block> blocks)
    : path_(std::move(path)), blocks_(std::move(blocks)), is_kept_(false) {}

WorkFile::WorkFile(fs::path path, std::uint64_t fingerprint)
    : path_(std::move(path)), is_kept_(true) {
  if (!fs::is_regular_file(path_)) refuse(path_, "is missing");
  const Descriptor file(path_, O_RDONLY);
  Header header;
  if (!file.read_at(0, std::as_writable_bytes(std::span(&header, 1))))
    refuse(path_, "is cut short");
  if (header.magic != kMagic || header.checksum != checksum_of(header)) refuse(path_, "is damaged");
  if (header.format != kWorkFormat) {
    throw InputError(absl::StrCat(path_.string(), " has format ", header.format, ", from ",
                                  header.format > kWorkFormat ? "a newer" : "an older",
                                  " version of geodesic; this one reads format ", kWorkFormat));
  }
  if (header.fingerprint != fingerprint) {
    throw InputError(absl::StrCat(path_.parent_path().string(),
                                  " holds the work of another puzzle, or of another command, "
                                  "options or number of ranks; give this run a "
                                  "work folder of its own"));
  }
  const std::uint64_t size = fs::file_size(path_);
  if (header.index_offset > size || header.blocks > (size - header.index_offset) / sizeof(Block))
    refuse(path_, "is cut short");
  blocks_.resize(header.blocks);
  const std::span<std::byte> index = std::as_writable_bytes(std::span(blocks_));
  if (header.index_offset + index.size() != size || !file.read_at(header.index_offset, index) ||
      checksum_of(index) != header.index_checksum || !is_sound_index(blocks_, size)) {
    refuse(path_, "is damaged");
  }
  for (const Block& block : blocks_) read_stored(file, block);
}

WorkFile::~WorkFile() {
  std::error_code left_to_the_next_run;
  if (!is_kept_) fs::remove(path_, left_to_the_next_run);
}

std::span<const WorkFile::Block> WorkFile::blocks_with(std::uint64_t key) const {
  return std::ranges::equal_range(blocks_, key, {}, &Block::key);
}

void WorkFile::read(const Block& block, std::span<std::byte> out) const {
  const std::span<const std::byte> stored = read_stored(Descriptor(path_, O_RDONLY), block);
  if (decompress(stored, out) != block.bytes) refuse(path_, "is damaged");
}

std::span<const std::byte> WorkFile::read_stored(const Descriptor& file, const Block& block) const {
  const std::span<std::byte> stored = thread_buffer(block.stored_bytes);
  if (!file.read_at(block.offset, stored) || checksum_of(stored) != block.checksum) {
    refuse(path_, "is damaged");
  }
  return stored;
}

WorkFileWriter::WorkFileWriter(fs::path path, fs::path draft_path, std::uint64_t fingerprint)
    : path_(std::move(path)),
      draft_path_(std::move(draft_path)),
      fingerprint_(fingerprint),
      draft_(draft_path_, O_WRONLY | O_CREAT | O_EXCL),
      end_(sizeof(Header)) {}

WorkFileWriter::~WorkFileWriter() {
  std::error_code left_to_the_next_run;
  fs::remove(draft_path_, left_to_the_next_run);
}

void WorkFileWriter::add(std::uint64_t key, std::span<const std::byte> bytes, int level) {
  const std::span<const std::byte> stored = compress(bytes, level);
  WorkFile::Block block{key, bytes.size(), 0, stored.size(), checksum_of(stored)};
  {
    const std::lock_guard lock(mutex_);
    block.offset = std::exchange(end_, end_ + stored.size());
    blocks_.push_back(block);
  }
  draft_.write_at(block.offset, stored);
}

WorkFilePointer WorkFileWriter::finish() { return finish(/*syncs=*/false); }

WorkFilePointer WorkFileWriter::finish(bool syncs) {
  std::ranges::stable_sort(blocks_, {}, &WorkFile::Block::key);
  const std::span<const std::byte> index = std::as_bytes(std::span(blocks_));
  Header header{.fingerprint = fingerprint_,
                .index_offset = end_,
                .blocks = blocks_.size(),
                .index_checksum = checksum_of(index)};
  header.checksum = checksum_of(header);
  draft_.write_at(end_, index);
  draft_.write_at(0, std::as_bytes(std::span(&header, 1)));
  if (syncs) draft_.sync();
  draft_.close();
  fs::rename(draft_path_, path_);
  return WorkFilePointer(new WorkFile(path_, std::move(blocks_)));
}

}  // namespace geodesic
