#include "engine/store/state_log.h"

#include <algorithm>

namespace geodesic {
namespace {

constexpr std::size_t kLeastChunkWords = 2048;

}  // namespace

void StateLog::append(StateBatch records) {
  while (!records.empty()) {
    Word* room = next();
    const std::size_t words = std::min<std::size_t>(records.size(), end_ - room);
    cursor_ = std::copy_n(records.data(), words, room);
    records = records.subspan(words);
  }
}

void StateLog::cut(std::uint64_t label, absl::FunctionRef<void(StateBatch)> take) {
  for (; uncut_chunk_ < chunks_.size(); ++uncut_chunk_) {
    Chunk& chunk = chunks_[uncut_chunk_];
    const bool is_last = uncut_chunk_ + 1 == chunks_.size();
    const StateBatch run(chunk.pages.data() + chunk.cut_words, is_last ? cursor_ : end_of(chunk));
    if (!run.empty()) {
      take(run);
      chunk.cut_words += run.size();
      chunk.last_label = label;
    }
    if (is_last) return;
  }
}

void StateLog::forget_before(std::uint64_t label) {
  spares_.clear();
  for (; uncut_chunk_ > 0 && chunks_.front().last_label < label; --uncut_chunk_) {
    held_words_ -= chunks_.front().pages.size();
    spares_.push_back(std::move(chunks_.front().pages));
    chunks_.pop_front();
  }
}

void StateLog::open_chunk(std::size_t least_words) {
  if (!spares_.empty() && spares_.back().size() >= least_words) {
    chunks_.push_back({std::move(spares_.back())});
    spares_.pop_back();
  } else {
    // Chunks grow with the log: a small search takes little, and a large one gets huge pages.
    // They go on growing slowly, since the kernel allows a process only some 65,000 mappings.
    const std::size_t largest = (held_words_ / 64 / Pages::kHugeWords + 1) * Pages::kHugeWords;
    const std::size_t words = std::clamp(held_words_ / 2, kLeastChunkWords, largest);
    chunks_.push_back({Pages(*budget_, std::max(words, least_words))});
  }
  held_words_ += chunks_.back().pages.size();
  cursor_ = chunks_.back().pages.data();
  end_ = end_of(chunks_.back());
}

Word* StateLog::end_of(const Chunk& chunk) const {
  return chunk.pages.data() + chunk.pages.size() / record_words_ * record_words_;
}

}  // namespace geodesic
