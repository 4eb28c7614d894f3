#include "engine/breadth_first/disk/sort_lane.h"

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <utility>

namespace geodesic {
namespace {

// The part of a run that a merge has yet to take.
struct Cursor {
  const SortedRun* run;
  std::uint64_t rank, end;
  Slice in_hand = {};
};

}  // namespace

SortLane::SortLane(std::size_t words, const DiskSizes& sizes, WorkFolder& folder, Runtime& runtime)
    : words_(words),
      sizes_(sizes),
      folder_(folder),
      runtime_(runtime),
      memory_(runtime.memory(), sizes.lane_bytes(words)),
      reader_(sizes.cached_blocks, packer_) {
  window_.reserve(2 * sizes.merged_runs * sizes.block_states * words);
}

void SortLane::gather(StateBatch states) {
  while (!states.empty()) {
    if (gathered_ == buffer_.size() && !grow_buffer()) spill_buffer();
    const std::size_t taken = std::min(states.size(), buffer_.size() - gathered_);
    std::copy_n(states.data(), taken, buffer_.data() + gathered_);
    gathered_ += taken;
    states = states.subspan(taken);
  }
}

void SortLane::sort_buffer() {
  gathered_ = sort_unique(buffer_.words().first(gathered_), words_, scratch_.words()).size();
}

void SortLane::hand_over(std::vector<SortedRun>& runs) {
  for (const Tier& tier : tiers_) runs.insert(runs.end(), tier.begin(), tier.end());
  tiers_.clear();
  if (gathered_ == 0) return;
  runs.push_back(SortedRun::in_memory({{buffer_.data(), std::exchange(gathered_, 0)}}, words_));
}

// Works through windows of states, each of which ends where the first block in hand does.
void SortLane::merge(Runs runs, Runs known, Range range, absl::FunctionRef<void(StateBatch)> take) {
  absl::InlinedVector<Cursor, 4> cursors;
  for (const SortedRun& run : runs) {
    cursors.push_back({&run, range.from.empty() ? 0 : reader_.position_of(run, range.from).rank,
                       range.to.empty() ? run.size : reader_.position_of(run, range.to).rank});
  }
  for (;;) {
    runtime_.poll();
    StateView bound;
    for (auto& [run, rank, end, in_hand] : cursors) {
      if (in_hand.words.empty()) {
        if (rank == end) continue;
        in_hand = reader_.from_rank(*run, rank);
        const std::size_t states =
            std::min({in_hand.words.size() / words_, sizes_.block_states, end - rank});
        in_hand.words = in_hand.words.first(states * words_);
        rank += states;
      }
      const StateView last = in_hand.words.last(words_);
      if (bound.empty() || state_less(last, bound)) bound = last;
    }
    if (bound.empty()) return;

    std::size_t size = 0;
    int sources = 0;
    for (Cursor& cursor : cursors) {
      StateBatch& left = cursor.in_hand.words;
      if (left.empty() || state_less(bound, left.first(words_))) continue;
      const StateBatch part = states_up_to(left, bound);
      window_.resize(std::max(window_.size(), 2 * (size + part.size())));
      std::ranges::copy(part, window_.data() + size);
      size += part.size();
      left = left.subspan(part.size());
      ++sources;
    }
    std::span<Word> states = std::span(window_).first(size);
    if (sources > 1) states = sort_unique(states, words_, std::span(window_).subspan(size));
    for (const SortedRun& run : known) states = reader_.sift(states, run, Keep::strangers);
    take(states);
  }
}

// The buffer begins small, so that a search of small layers leaves the memory to their counts. It
// grows once, as far as those then allow.
bool SortLane::grow_buffer() {
  const std::size_t room = runtime_.memory().available() / 5 * 2 / (words_ * sizeof(Word));
  if (gathered_ != 0) sizes_.buffer_states = std::min(sizes_.buffer_states, room);
  const std::size_t size = (gathered_ == 0 ? sizes_.small_states : sizes_.buffer_states) * words_;
  if (size <= buffer_.size()) return false;
  scratch_ = Pages();
  Pages larger(runtime_.memory(), size);
  std::ranges::copy(buffer_.words(), larger.data());
  buffer_ = std::exchange(larger, Pages());
  scratch_ = Pages(runtime_.memory(), size);
  return true;
}

void SortLane::spill_buffer() {
  sort_buffer();
  RunWriter sorted = writer_for(0);
  sorted.add(buffer_.words().first(std::exchange(gathered_, 0)));
  tiers_[0].push_back(sorted.finish());
  for (std::size_t tier = 0; tiers_[tier].size() == sizes_.merged_runs; ++tier) {
    RunWriter merged = writer_for(tier + 1);
    merge(std::exchange(tiers_[tier], {}), {}, {}, [&](StateBatch states) { merged.add(states); });
    tiers_[tier + 1].push_back(merged.finish());
  }
}

RunWriter SortLane::writer_for(std::size_t tier) {
  if (tier == tiers_.size()) tiers_.emplace_back();
  return writer(
      tiers_[tier].empty() ? std::make_shared<ScratchFile>(folder_) : tiers_[tier].front().file,
      words_);
}

}  // namespace geodesic
