#include "engine/dense/patch_store.h"

#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>

namespace geodesic {
namespace {

// A smaller patch takes little more memory than a note of its place would.
constexpr std::size_t kLeastSpilledWords = 16;

// Each thread's next chunks of memory, and its means to compress and to write a checkpoint.
constexpr std::size_t kSpareBytesPerThread = 6 << 20;

// A block's patches and mail, as notes or too small to spill.
constexpr std::size_t kSpareBytesPerBlock = 1024;

}  // namespace

// It follows the header of a spilled patch.
struct PatchStore::Spilled {
  const ScratchFile* file;
  ScratchFile::Place place;
};

struct PatchStore::Shelf {
  explicit Shelf(MemoryBudget& budget) : patches(budget, 1), bitmaps(budget, 1), memory(budget) {}

  StateLog patches, bitmaps;
  std::uint64_t words_stored = 0;

  Reservation memory;  // for the rest, which only spilling needs
  std::optional<Packer> packer;
  std::vector<Word> outgoing, seen;
};

PatchStore::PatchStore(Runtime& runtime, WorkFolder* folder, std::size_t block_words)
    : budget_(runtime.memory()),
      folder_(folder),
      block_words_(block_words),
      shelves_(runtime.threads()) {
  expect_blocks(0);
}

PatchStore::~PatchStore() = default;

StoredPatch* PatchStore::store(Patch patch, int thread) {
  Shelf& shelf = shelf_of(thread);
  const std::size_t words = StoredPatch::words_for(patch);
  shelf.words_stored += words;
  if (patch.size < kLeastSpilledWords || !is_short_of(spare_bytes_)) {
    return StoredPatch::make(patch, shelf.patches.allocate(words));
  }
  Packer& packer = packer_of(thread);
  shelf.outgoing.assign(words, 0);
  StoredPatch::make(patch, shelf.outgoing.data());
  ScratchFile& file = opened(patch_file_);
  Word* room = shelf.patches.allocate((sizeof(StoredPatch) + sizeof(Spilled)) / sizeof(Word));
  auto* header = new (room) StoredPatch{{}, static_cast<std::uint32_t>(patch.size), true};
  new (header + 1) Spilled{&file, file.append(std::as_bytes(std::span(shelf.outgoing)), packer)};
  return header;
}

std::span<Word> PatchStore::seen(Block& block, int thread) {
  if (block.seen == nullptr && block.spilled_seen == nullptr) {
    ++bitmaps_;
    StateLog& log = shelf_of(thread).bitmaps;
    // A bitmap never gives its memory back, so bitmaps spill before patches have to.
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

void PatchStore::keep_seen(const Block& block, int thread) {
  if (block.spilled_seen == nullptr) return;
  const std::span bitmap(shelves_[thread]->seen);
  opened(seen_file_).rewrite(*block.spilled_seen, std::as_bytes(bitmap), packer_of(thread));
}

std::uint64_t PatchStore::close_layer(std::uint64_t depth, int threads) {
  last_depth_ = depth;
  std::uint64_t words = 0;
  for (const auto& shelf : std::span(shelves_).first(threads)) {
    if (!shelf) continue;
    words += std::exchange(shelf->words_stored, 0);
    shelf->patches.cut(depth, [](StateBatch) {});
  }
  return words;
}

// Until this is first called, all layers share one file.
void PatchStore::forget_before(std::uint64_t depth, int threads) {
  for (const auto& shelf : std::span(shelves_).first(threads)) {
    if (shelf) shelf->patches.forget_before(depth);
  }
  if (patch_file_) older_files_.push_back({std::move(patch_file_), last_depth_});
  while (!older_files_.empty() && older_files_.front().last_depth < depth) older_files_.pop_front();
}

void PatchStore::expect_blocks(std::uint64_t blocks) {
  spare_bytes_ =
      budget_.limit() / 16 + shelves_.size() * kSpareBytesPerThread + blocks * kSpareBytesPerBlock;
}

PatchStore::Shelf& PatchStore::shelf_of(int thread) {
  if (!shelves_[thread]) shelves_[thread] = std::make_unique<Shelf>(budget_);
  return *shelves_[thread];
}

Packer& PatchStore::packer_of(int thread) {
  Shelf& shelf = shelf_of(thread);
  if (!shelf.packer) {
    shelf.memory.resize(Packer::kBytes + 6 * sizeof(PatchBuffer));
    shelf.packer.emplace();
  }
  return *shelf.packer;
}

ScratchFile& PatchStore::opened(std::unique_ptr<ScratchFile>& file) {
  const std::lock_guard lock(opening_);
  if (!file) file = std::make_unique<ScratchFile>(*folder_);
  return *file;
}

Patch PatchStore::read(const StoredPatch& patch, PatchBuffer& room, int thread) {
  const auto& [file, place] = *reinterpret_cast<const Spilled*>(&patch + 1);
  const std::byte* bits = file->read(place, packer_of(thread)).data() + sizeof(StoredPatch);
  room.size = patch.size;
  std::memcpy(room.bits.data(), bits, room.size * sizeof(Word));
  std::memcpy(room.places.data(), bits + room.size * sizeof(Word), room.size * sizeof(WordIndex));
  return room;
}

}  // namespace geodesic
