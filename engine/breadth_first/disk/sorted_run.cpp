#include "engine/breadth_first/disk/sorted_run.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "engine/store/state_hash.h"
#include "engine/work/snapshot.h"

namespace geodesic {
namespace {

// An entry stands for a block and all below it. It has these words, and then its greatest state.
enum EntryField : std::uint8_t { kOffset, kBytes, kStateCount, kIsLeaf, kEntryFields };

constexpr std::size_t kMostChildren = 32;

}  // namespace

Slice Slice::of(std::vector<Word> words) {
  auto owner = std::make_shared<const std::vector<Word>>(std::move(words));
  return {*owner, std::move(owner)};
}

bool SortedRun::has_sound_root() const {
  const StateBatch top = root.words;
  if (file) return top.size() % (kEntryFields + words) == 0;
  for (std::size_t at = words; at + words <= top.size(); at += words) {
    if (!state_less(top.subspan(at - words, words), top.subspan(at, words))) return false;
  }
  return top.size() % words == 0 && top.size() / words == size;
}

// Goes down through the first entries that pass holds(entry, rank of its first state).
template <class Test>
RunReader::Position RunReader::find_leaf(const SortedRun& run, Test holds) {
  Position found{0, run.root};
  StateBatch& entries = found.rest.words;
  Word parent = ~Word{0};  // which was written after its children
  for (bool is_leaf = !run.file; !is_leaf && !entries.empty();) {
    check_saved(entries.size() >= kEntryFields + run.words && entries[kOffset] < parent);
    const StateView entry = entries.first(kEntryFields + run.words);
    if (holds(entry, found.rank)) {
      is_leaf = entry[kIsLeaf] != 0;
      parent = entry[kOffset];
      found.rest = read_block(run, entry);
      check_saved(!is_leaf || entries.size() % run.words == 0);
    } else {
      found.rank += entry[kStateCount];
      entries = entries.subspan(entry.size());
    }
  }
  return found;
}

Slice RunReader::from_rank(const SortedRun& run, std::uint64_t rank) {
  Position leaf = find_leaf(
      run, [&](StateView entry, std::uint64_t first) { return rank < first + entry[kStateCount]; });
  check_saved(rank - leaf.rank < leaf.rest.words.size() / run.words);
  leaf.rest.words = leaf.rest.words.subspan((rank - leaf.rank) * run.words);
  return std::move(leaf.rest);
}

RunReader::Position RunReader::position_of(const SortedRun& run, StateView state) {
  Position leaf = find_leaf(run, [&](StateView entry, std::uint64_t) {
    return !state_less(entry.subspan(kEntryFields), state);
  });
  const std::size_t skipped = states_below(leaf.rest.words, state).size();
  leaf.rank += skipped / run.words;
  leaf.rest.words = leaf.rest.words.subspan(skipped);
  return leaf;
}

std::span<Word> RunReader::sift(std::span<Word> states, const SortedRun& run, Keep keep) {
  Word* out = states.data();
  for (StateBatch left = states; !left.empty();) {
    const Slice block = run.file ? position_of(run, left.first(run.words)).rest : Slice();
    const StateBatch known = run.file ? block.words : run.root.words;
    const StateBatch part = block.words.empty() ? left : states_up_to(left, known.last(run.words));
    check_saved(!part.empty());
    left = left.subspan(part.size());
    out = geodesic::sift(part, known, run.words, keep, out);
  }
  return {states.data(), out};
}

Slice RunReader::read_block(const SortedRun& run, StateView entry) {
  const std::uint64_t file = run.file->serial();
  Cached& slot = cache_[(hash_of(hash_of(file) + entry[kOffset]) >> 32) % cache_.size()];
  if (slot.file == file && slot.offset == entry[kOffset]) return slot.block;

  const std::span<const std::byte> bytes = run.file->read({entry[kOffset], entry[kBytes]}, packer_);
  const bool is_leaf = entry[kIsLeaf] != 0;
  check_saved(is_leaf ? entry[kStateCount] <= bytes.size() : bytes.size() >= sizeof(Word));
  std::vector<Word> block(is_leaf ? entry[kStateCount] * run.words : bytes.size() / sizeof(Word));
  if (is_leaf) {
    const auto* code = reinterpret_cast<const std::uint8_t*>(bytes.data());
    check_saved(delta_decode({code, bytes.size()}, run.words, block));
  } else {
    std::memcpy(block.data(), bytes.data(), block.size() * sizeof(Word));
  }
  slot = {file, entry[kOffset], Slice::of(std::move(block))};
  return slot.block;
}

RunWriter::RunWriter(std::shared_ptr<ScratchFile> file, std::size_t words, std::size_t block_states,
                     Packer& packer)
    : file_(std::move(file)), words_(words), block_states_(block_states), packer_(packer) {
  waiting_.reserve(block_states * words);
}

void RunWriter::add(StateBatch states) {
  const std::size_t block = block_states_ * words_;
  size_ += states.size() / words_;
  while (!states.empty()) {
    const StateBatch part = states.first(std::min(states.size(), block - waiting_.size()));
    states = states.subspan(part.size());
    waiting_.insert(waiting_.end(), part.begin(), part.end());
    if (waiting_.size() == block) write_leaf();
  }
}

void RunWriter::add(const SortedRun& run) {
  write_leaf();
  size_ += run.size;
  for_each_state(run.root.words, kEntryFields + words_, [&](StateView entry) { push(entry, 0); });
}

SortedRun RunWriter::finish() {
  write_leaf();
  std::vector<Word> root = heights_.size() > 1 ? write_parent(heights_.size()) : entries_;
  return {words_, size_, Slice::of(std::move(root)), file_};
}

void RunWriter::write_leaf() {
  if (waiting_.empty()) return;
  const auto [offset, bytes] =
      file_->append(std::as_bytes(delta_encode(waiting_, words_, code_)), packer_);
  std::vector<Word> entry{offset, bytes, waiting_.size() / words_, 1};
  std::ranges::copy(std::span(waiting_).last(words_), std::back_inserter(entry));
  waiting_.clear();
  push(entry, 0);
}

void RunWriter::push(StateView entry, int height) {
  entries_.insert(entries_.end(), entry.begin(), entry.end());
  heights_.push_back(height);
  const std::size_t children = std::min(kMostChildren, block_states_);
  if (heights_.size() < children || heights_[heights_.size() - children] != height) return;
  const std::vector<Word> parent = write_parent(children);
  heights_.resize(heights_.size() - children);
  entries_.resize(heights_.size() * parent.size());
  push(parent, height + 1);
}

// Writes the last entries as a block, and returns the entry for that.
std::vector<Word> RunWriter::write_parent(std::size_t children) {
  const StateBatch block = std::span(entries_).last(children * (kEntryFields + words_));
  const auto [offset, bytes] = file_->append(std::as_bytes(block), packer_);
  std::vector<Word> parent{offset, bytes, 0, 0};
  for_each_state(block, kEntryFields + words_,
                 [&](StateView child) { parent[kStateCount] += child[kStateCount]; });
  std::ranges::copy(block.last(words_), std::back_inserter(parent));
  return parent;
}

}  // namespace geodesic
