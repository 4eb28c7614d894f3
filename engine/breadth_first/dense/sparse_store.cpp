#include "engine/breadth_first/dense/sparse_store.h"

#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>

namespace geodesic {
namespace {

// A smaller sparse bitmap takes little more memory than a note of its place would.
constexpr std::size_t kLeastSpilledWords = 16;

// Each thread's next chunks of memory, and its means to compress and to write a checkpoint.
constexpr std::size_t kSpareBytesPerThread = 6 << 20;

// A block's sparse bitmaps and mail, as notes or too small to spill.
constexpr std::size_t kSpareBytesPerBlock = 1024;

}  // namespace

// It follows the header of a spilled sparse bitmap.
struct SparseStore::Spilled {
  const ScratchFile* file;
  ScratchFile::Place place;
};

struct SparseStore::Shelf {
  explicit Shelf(MemoryBudget& budget) : store(budget, 1), bitmaps(budget, 1), memory(budget) {}

  StateLog store, bitmaps;
  std::uint64_t words_stored = 0;

  Reservation memory;  // for the rest, which only spilling needs
  std::optional<Packer> packer;
  std::vector<Word> outgoing, seen;
};

SparseStore::SparseStore(Runtime& runtime, WorkFolder* folder, std::size_t block_words)
    : budget_(runtime.memory()),
      folder_(folder),
      block_words_(block_words),
      shelves_(runtime.threads()) {
  expect_blocks(0);
}

SparseStore::~SparseStore() = default;

StoredBits* SparseStore::store(SparseBitmap sparse, int thread) {
  Shelf& shelf = shelf_of(thread);
  const std::size_t words = StoredBits::words_for(sparse);
  shelf.words_stored += words;
  if (sparse.size < kLeastSpilledWords || !is_short_of(spare_bytes_)) {
    return StoredBits::make(sparse, shelf.store.allocate(words));
  }
  Packer& packer = packer_of(thread);
  shelf.outgoing.assign(words, 0);
  StoredBits::make(sparse, shelf.outgoing.data());
  ScratchFile& file = opened(spill_file_);
  Word* room = shelf.store.allocate((sizeof(StoredBits) + sizeof(Spilled)) / sizeof(Word));
  auto* header = new (room) StoredBits{{}, static_cast<std::uint32_t>(sparse.size), true};
  new (header + 1) Spilled{&file, file.append(std::as_bytes(std::span(shelf.outgoing)), packer)};
  return header;
}

std::span<Word> SparseStore::seen(Block& block, int thread) {
  if (block.seen == nullptr && block.spilled_seen == nullptr) {
    ++bitmaps_;
    StateLog& log = shelf_of(thread).bitmaps;
    // A block bitmap never gives its memory back, so those spill before the sparse ones have to.
    if (is_short_of(spare_bytes_ + budget_.limit() / 8)) {
      Word* room = log.allocate(sizeof(ScratchFile::Slot) / sizeof(Word));
      block.spilled_seen = new (room) ScratchFile::Slot();
    } else {
      block.seen = log.allocate(block_words_);
    }
  }
  if (block.seen != nullptr) return {block.seen, block_words_};

  Packer& packer = packer_of(thread);
  std::vector<Word>& bitmap = shelves_[thread]->seen;
  bitmap.assign(block_words_, 0);
  if (block.spilled_seen->place.bytes != 0) {
    const auto bytes = opened(seen_file_).read(block.spilled_seen->place, packer);
    std::memcpy(bitmap.data(), bytes.data(), bytes.size());
  }
  return bitmap;
}

void SparseStore::keep_seen(const Block& block, int thread) {
  if (block.spilled_seen == nullptr) return;
  const std::span bitmap(shelves_[thread]->seen);
  opened(seen_file_).rewrite(*block.spilled_seen, std::as_bytes(bitmap), packer_of(thread));
}

std::uint64_t SparseStore::close_layer(std::uint64_t depth, int threads) {
  last_depth_ = depth;
  std::uint64_t words = 0;
  for (const auto& shelf : std::span(shelves_).first(threads)) {
    if (!shelf) continue;
    words += std::exchange(shelf->words_stored, 0);
    shelf->store.cut(depth, [](StateBatch) {});
  }
  return words;
}

// Until this is first called, all layers share one file.
void SparseStore::forget_before(std::uint64_t depth, int threads) {
  for (const auto& shelf : std::span(shelves_).first(threads)) {
    if (shelf) shelf->store.forget_before(depth);
  }
  if (spill_file_) older_files_.push_back({std::move(spill_file_), last_depth_});
  while (!older_files_.empty() && older_files_.front().last_depth < depth) older_files_.pop_front();
}

void SparseStore::expect_blocks(std::uint64_t blocks) {
  spare_bytes_ =
      budget_.limit() / 16 + shelves_.size() * kSpareBytesPerThread + blocks * kSpareBytesPerBlock;
}

SparseStore::Shelf& SparseStore::shelf_of(int thread) {
  if (!shelves_[thread]) shelves_[thread] = std::make_unique<Shelf>(budget_);
  return *shelves_[thread];
}

Packer& SparseStore::packer_of(int thread) {
  Shelf& shelf = shelf_of(thread);
  if (!shelf.packer) {
    shelf.memory.resize(Packer::kBytes + 6 * sizeof(SparseBuffer));
    shelf.packer.emplace();
  }
  return *shelf.packer;
}

ScratchFile& SparseStore::opened(std::unique_ptr<ScratchFile>& file) {
  const std::lock_guard lock(opening_);
  if (!file) file = std::make_unique<ScratchFile>(*folder_);
  return *file;
}

SparseBitmap SparseStore::read(const StoredBits& sparse, SparseBuffer& room, int thread) {
  const auto& [file, place] = *reinterpret_cast<const Spilled*>(&sparse + 1);
  const std::byte* bits = file->read(place, packer_of(thread)).data() + sizeof(StoredBits);
  room.size = sparse.size;
  std::memcpy(room.bits.data(), bits, room.size * sizeof(Word));
  std::memcpy(room.places.data(), bits + room.size * sizeof(Word), room.size * sizeof(WordIndex));
  return room;
}

}  // namespace geodesic
