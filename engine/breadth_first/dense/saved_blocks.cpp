#include "engine/breadth_first/dense/saved_blocks.h"

#include "engine/work/snapshot.h"

#include <algorithm>
#include <memory>
#include <vector>

namespace geodesic {
namespace {

// The file is pieces, which threads write and read side by side. A piece is some blocks' records,
// in parts of about kPartWords, whose keys count up from the piece's number times kPieceStep.
constexpr std::size_t kPieceBlocks = 64;
constexpr std::size_t kPartWords = 1 << 15;  // fits the buffers that Checkpoints reserves
constexpr std::uint64_t kPieceStep = 1 << 24;

// A record has these words, and then a bitmap or a StoredBits. A block's layers come latest first.
enum RecordField : std::uint8_t { kKey, kWeight, kRecordKind, kDepth, kRecordFields };
enum Kind : std::uint8_t { kLayer, kMail, kSeen };

// Of the record that `words` begin with, in a sweep whose front is at `depth`.
void check_record(std::span<const Word> words, const Geometry& geometry, std::uint64_t depth) {
  check_saved(words.size() > kRecordFields && words[kKey] < geometry.key.count());
  const std::span<const Word> rest = words.subspan(kRecordFields);
  const std::size_t block_words = geometry.word.count();
  if (words[kRecordKind] == kSeen) return check_saved(rest.size() >= block_words);
  check_saved((words[kRecordKind] == kMail ? words[kDepth] == depth + 1 : words[kDepth] <= depth) &&
              rest.size_bytes() >= sizeof(StoredBits));
  const SparseBitmap sparse = reinterpret_cast<const StoredBits*>(rest.data())->view();
  check_saved(sparse.size <= block_words && StoredBits::words_for(sparse) <= rest.size());
  const Word used_bits = ~Word{0} >> (64 - geometry.bit.count());
  for (std::size_t at = 0; at < sparse.size; ++at) {
    check_saved(sparse.places[at] < block_words && sparse.bits[at] <= used_bits);
  }
}

class PieceWriter {
 public:
  PieceWriter(WorkFileWriter& file, std::size_t piece) : file_(file), key_(piece * kPieceStep) {
    part_.reserve(kPartWords + kRecordFields + sizeof(SparseBuffer) / sizeof(Word));
  }

  // Returns room for what follows the fields.
  Word* add(const Block& block, Kind kind, std::uint64_t depth, std::size_t words) {
    if (part_.size() >= kPartWords) flush();
    part_.insert(part_.end(), {block.key, block.weight, kind, depth});
    part_.resize(part_.size() + words);
    return &part_[part_.size() - words];
  }

  void add(const Block& block, Kind kind, std::uint64_t depth, SparseBitmap sparse) {
    StoredBits::make(sparse, add(block, kind, depth, StoredBits::words_for(sparse)));
  }

  void flush() {
    if (!part_.empty()) file_.add(key_++, std::as_bytes(std::span(part_)));
    part_.clear();
  }

 private:
  WorkFileWriter& file_;
  std::uint64_t key_;
  std::vector<Word> part_;
};

}  // namespace

WorkFilePointer SavedBlocks::save(std::uint64_t oldest, WorkFolder& folder) const {
  const std::vector<std::span<Block>> pieces = blocks.in_pieces(kPieceBlocks);
  const std::unique_ptr<WorkFileWriter> file = folder.new_file();
  runtime.parallel_for(pieces.size(), [&](std::size_t piece, int thread) {
    PieceWriter writer(*file, piece);
    const auto room = std::make_unique_for_overwrite<SparseBuffer>();
    for (Block& block : pieces[piece]) {
      for (StoredBits::Link link = block.latest; link.sparse != nullptr && link.depth >= oldest;
           link = link.sparse->earlier) {
        writer.add(block, kLayer, link.depth, store.load(*link.sparse, *room, thread));
      }
      for (const StoredBits* mail = block.mail[(depth + 1) % 2]; mail != nullptr;
           mail = mail->earlier.sparse) {
        writer.add(block, kMail, depth + 1, store.load(*mail, *room, thread));
      }
      if (block.seen == nullptr && block.spilled_seen == nullptr) continue;
      const std::span<Word> seen = store.seen(block, thread);
      std::ranges::copy(seen, writer.add(block, kSeen, 0, seen.size()));
    }
    writer.flush();
  });
  return file->finish();
}

void SavedBlocks::restore(const WorkFile& file, absl::FunctionRef<void(Block&, int)> wake) const {
  const std::span<const WorkFile::Block> parts = file.blocks();
  const auto piece_of = [](const WorkFile::Block& part) { return part.key / kPieceStep; };
  std::vector<std::uint64_t> pieces;
  for (const WorkFile::Block& part : parts) {
    if (pieces.empty() || pieces.back() != piece_of(part)) pieces.push_back(piece_of(part));
  }
  runtime.parallel_for(pieces.size(), [&](std::size_t index, int thread) {
    const std::uint64_t piece = pieces[index];
    std::vector<Word> words;
    StoredBits::Link* end_of_layers = nullptr;
    for (const WorkFile::Block& part : std::ranges::equal_range(parts, piece, {}, piece_of)) {
      runtime.poll();
      file.read(part, words);
      for (std::size_t at = 0; at < words.size();) {
        const Word* record = &words[at];
        check_record(std::span(words).subspan(at), geometry, depth);
        Block& block = blocks.reach(record[kKey], record[kWeight], thread);
        if (record[kRecordKind] == kSeen) {
          const std::span<Word> seen = store.seen(block, thread);
          std::copy_n(record + kRecordFields, seen.size(), seen.begin());
          store.keep_seen(block, thread);
          at += kRecordFields + seen.size();
          continue;
        }
        const SparseBitmap sparse =
            reinterpret_cast<const StoredBits*>(record + kRecordFields)->view();
        at += kRecordFields + StoredBits::words_for(sparse);
        StoredBits* stored = store.store(sparse, thread);
        if (record[kRecordKind] == kMail) {
          block.post(stored, record[kDepth]);
        } else {
          check_saved(block.latest.sparse == nullptr || end_of_layers != nullptr);
          *(block.latest.sparse == nullptr ? &block.latest : end_of_layers) = {stored,
                                                                               record[kDepth]};
          end_of_layers = &stored->earlier;
        }
        if (record[kDepth] >= depth) wake(block, thread);
      }
    }
  });
}

}  // namespace geodesic
