#include "engine/guided/move_automaton.h"

#include <algorithm>
#include <span>
#include <utility>

namespace geodesic {

// Aho and Corasick's construction: a trie, whose gaps are then filled from the longest suffix.
MoveAutomaton::MoveAutomaton(std::size_t moves, const std::vector<Sequence>& redundant)
    : moves_(moves), next_(moves, kStart) {
  for (const Sequence& sequence : redundant) {
    memory_ = std::max(memory_, sequence.size() - 1);
    Place place = kStart;
    for (const std::uint16_t move : std::span(sequence).first(sequence.size() - 1)) {
      if (after(place, move) == kStart) {
        next_[place * moves + move] = next_.size() / moves;
        next_.resize(next_.size() + moves, kStart);
      }
      place = after(place, move);
      if (place == kRedundant) break;
    }
    if (place != kRedundant) next_[place * moves + sequence.back()] = kRedundant;
  }

  std::vector<std::pair<Place, Place>> queue{{kStart, kStart}};  // each with its longest suffix
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const auto [place, suffix] = queue[head];
    for (std::size_t move = 0; move < moves; ++move) {
      Place& next = next_[place * moves + move];
      const Place shorter = place == kStart ? kStart : after(suffix, move);
      if (next == kStart || shorter == kRedundant) {
        next = shorter;
      } else if (next != kRedundant) {
        queue.emplace_back(next, shorter);
      }
    }
  }
}

}  // namespace geodesic
