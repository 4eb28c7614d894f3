#include "engine/breadth_first/disk/scratch_file.h"

#include <fcntl.h>
#include <zstd.h>

#include <algorithm>
#include <new>
#include <system_error>

#include "engine/model/errors.h"

namespace geodesic {
namespace {

constexpr int kLevel = -1;  // level 1 saves a quarter of the room, and takes a quarter longer
constexpr int kLevelOfCopies = -100;  // they are compressed already

std::atomic<std::uint64_t> next_serial = 1;

std::span<std::byte> room_in(std::vector<std::byte>& buffer, std::size_t bytes) {
  if (buffer.size() < bytes) buffer = std::vector<std::byte>(bytes + bytes / 4);
  return std::span(buffer).first(bytes);
}

}  // namespace

struct Packer::Parts {
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> packing{ZSTD_createCCtx(), &ZSTD_freeCCtx};
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> unpacking{ZSTD_createDCtx(), &ZSTD_freeDCtx};
  std::vector<std::byte> packed, unpacked;
};

Packer::Packer() : parts_(std::make_unique<Parts>()) {
  if (!parts_->packing || !parts_->unpacking) throw std::bad_alloc();
  ZSTD_CCtx_setParameter(parts_->packing.get(), ZSTD_c_compressionLevel, kLevel);
  ZSTD_CCtx_setParameter(parts_->packing.get(), ZSTD_c_checksumFlag, 1);
}

Packer::~Packer() = default;

std::span<const std::byte> Packer::pack(std::span<const std::byte> block) {
  const std::span<std::byte> room = room_in(parts_->packed, ZSTD_compressBound(block.size()));
  const std::size_t bytes =
      ZSTD_compress2(parts_->packing.get(), room.data(), room.size(), block.data(), block.size());
  if (ZSTD_isError(bytes) != 0) throw std::bad_alloc();  // with ample room, nothing else can fail
  return room.first(bytes);
}

ScratchFile::ScratchFile(WorkFolder& folder, std::span<const WorkFilePointer> saved)
    : path_(folder.new_draft_path()),
      file_(path_, O_RDWR | O_CREAT | O_EXCL),
      serial_(next_serial++),
      saved_(saved.begin(), saved.end()) {
  std::vector<std::byte> bytes;
  for (const WorkFilePointer& part : saved) {
    for (const WorkFile::Block& block : part->blocks()) {
      part->read(block, bytes);
      file_.write_at(end_.fetch_add(bytes.size()), bytes);
    }
  }
  saved_bytes_ = end_;
}

ScratchFile::~ScratchFile() {
  std::error_code left_to_the_next_run;
  std::filesystem::remove(path_, left_to_the_next_run);
}

ScratchFile::Place ScratchFile::append(std::span<const std::byte> block, Packer& packer) {
  const std::span<const std::byte> packed = packer.pack(block);
  const Place place{end_.fetch_add(packed.size()), packed.size()};
  file_.write_at(place.offset, packed);
  return place;
}

void ScratchFile::rewrite(Slot& slot, std::span<const std::byte> block, Packer& packer) {
  const std::span<const std::byte> packed = packer.pack(block);
  if (packed.size() > slot.room) {
    slot.room = packed.size() + packed.size() / 2;
    slot.place.offset = end_.fetch_add(slot.room);
  }
  slot.place.bytes = packed.size();
  file_.write_at(slot.place.offset, packed);
}

std::span<const std::byte> ScratchFile::read(Place place, Packer& packer) const {
  constexpr std::uint64_t kLargestBlock = 1 << 30;
  Packer::Parts& parts = *packer.parts_;
  if (std::max(place.offset, place.bytes) > end_) refuse();
  const std::span<std::byte> packed = room_in(parts.packed, place.bytes);
  if (!file_.read_at(place.offset, packed)) refuse();
  const std::uint64_t bytes = ZSTD_getFrameContentSize(packed.data(), packed.size());
  if (bytes > kLargestBlock) refuse();  // as zstd's codes for errors are
  const std::span<std::byte> block = room_in(parts.unpacked, bytes);
  if (ZSTD_decompressDCtx(parts.unpacking.get(), block.data(), bytes, packed.data(),
                          packed.size()) != bytes) {
    refuse();
  }
  return block;
}

const std::vector<WorkFilePointer>& ScratchFile::save(WorkFolder& folder) {
  if (unsaved_bytes() == 0) return saved_;
  const std::unique_ptr<WorkFileWriter> writer = folder.new_file();
  std::vector<std::byte> bytes;
  for (std::uint64_t offset = saved_bytes_; offset < end_; offset += bytes.size()) {
    bytes.resize(std::min<std::uint64_t>(kCopyBytes, end_ - offset));
    if (!file_.read_at(offset, bytes)) refuse();
    writer->add(offset, bytes, kLevelOfCopies);
  }
  saved_.push_back(writer->finish());
  saved_bytes_ = end_;
  return saved_;
}

void ScratchFile::refuse() const {
  throw InputError(path_.string() +
                   " was damaged while the search ran; the same command resumes without it");
}

}  // namespace geodesic
