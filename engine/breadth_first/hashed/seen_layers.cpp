#include "engine/breadth_first/hashed/seen_layers.h"

#include <algorithm>
#include <utility>

namespace geodesic {

void SeenLayers::close_layer(int threads) {
  for (Tally& tally : std::span(tallies_).first(threads)) {
    slots_taken_ += std::exchange(tally.slots, 0);
  }
  set_->free_outgrown();
}

// Room for some layers more, or as much of that as leaves memory for the next one's states.
std::size_t SeenLayers::capacity_for(std::size_t held, std::size_t expected) const {
  constexpr std::size_t kLeast = 2048;

  // A set this small is cheap enough to be given more room, and so be rebuilt less often.
  constexpr double kRoomy = 4e6;

  const double ample = 2.0 * (held + expected) * slots_per_state_;
  const double wanted = kLeast + std::max(ample, std::min(kRoomy / shares_, 4 * ample));
  const std::size_t free_bytes = runtime_.memory().available();
  const std::size_t for_states =
      std::min(free_bytes / 2, 3 * expected * layout_.words() * sizeof(Word));
  return std::min(static_cast<std::size_t>(wanted), StateSet::capacity_of(free_bytes - for_states));
}

void SeenLayers::rebuild(std::uint64_t oldest, std::uint64_t front, std::size_t expected) {
  oldest_ = oldest;
  std::size_t held = 0;
  for (auto depth = oldest; depth <= front; ++depth) held += layers_.size(depth);
  capacity_ = capacity_for(held, expected);
  set_.emplace(runtime_.memory(), layout_, capacity_);

  // Threads that raced to the same untouched huge page would each clear one.
  const std::span<Word> slots = set_->slots();
  runtime_.parallel_for(slots.size() / Pages::kHugeWords, [&](std::size_t page, int) {
    runtime_.poll();
    slots[page * Pages::kHugeWords] = SlotTable::kEmpty;
  });
  for (auto depth = oldest; depth <= front; ++depth) {
    layers_.scan(depth, layout_.words(), [&](StateBatch batch, int thread) {
      tallies_[thread].slots += set_->insert_logged(batch);
    });
  }
  slots_taken_ = 0;
  close_layer(runtime_.threads());
  slots_per_state_ = held == 0 ? 1 : static_cast<double>(slots_taken_) / held;
}

}  // namespace geodesic
