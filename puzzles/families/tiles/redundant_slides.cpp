#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>
#include <absl/hash/hash.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "puzzles/families/tiles/slides.h"

namespace geodesic {
namespace {

// A sequence of headings: two bits for each, the last lowest, below a leading one.
using Headings = std::uint32_t;

MoveAutomaton::Sequence unpack(Headings headings) {
  MoveAutomaton::Sequence sequence(std::bit_width(headings) / 2);
  for (std::size_t at = sequence.size(); at-- > 0; headings /= kHeadings)
    sequence[at] = headings % kHeadings;
  return sequence;
}

struct Effect {
  absl::InlinedVector<std::pair<std::uint16_t, std::uint16_t>, 16> changes;  // cells, their tiles
  std::array<int, kHeadings> reach{};  // of the blank from its first cell, by the tiles' heading

  // Only if it strays no further does it fit wherever the other does.
  bool can_replace(const Effect& other) const {
    return changes == other.changes && std::ranges::equal(reach, other.reach, std::less_equal());
  }
};

// A board that is large enough for any sequence.
class OpenBoard {
 public:
  OpenBoard() { std::iota(tiles_.begin(), tiles_.end(), 0); }

  Effect play(Headings headings) {
    Effect effect;
    absl::InlinedVector<std::uint16_t, 16> visited{kSide * kMiddle + kMiddle};
    for (int shift = std::bit_width(headings) - 3; shift >= 0; shift -= 2) {
      const std::size_t heading = (headings >> shift) % kHeadings;
      const int blank = visited.back() + std::array{-kSide, -1, 1, kSide}[heading];
      std::swap(tiles_[visited.back()], tiles_[blank]);
      visited.push_back(blank);
      const int row = blank / kSide - kMiddle;
      const int column = blank % kSide - kMiddle;
      effect.reach[heading] =
          std::max(effect.reach[heading], std::array{-row, -column, column, row}[heading]);
    }
    std::ranges::sort(visited);
    for (const std::uint16_t cell : visited) {
      if (tiles_[cell] != cell)
        effect.changes.emplace_back(cell, std::exchange(tiles_[cell], cell));
    }
    return effect;
  }

 private:
  static constexpr int kSide = 32, kMiddle = 16;

  std::array<std::uint16_t, std::size_t{kSide} * kSide> tiles_{};
};

}  // namespace

MoveAutomaton redundant_slides(const Tiles& tiles, int longest, Runtime& runtime) {
  constexpr std::size_t kBytesPerSequence = 300;  // of a layer, with those of the next
  OpenBoard board;
  absl::flat_hash_map<std::size_t, absl::InlinedVector<Headings, 2>> kept;  // by their changes
  kept[absl::HashOf(Effect().changes)] = {1};
  std::vector<MoveAutomaton::Sequence> redundant;
  std::vector<Headings> layer{1};
  for (Headings top = 1; longest-- > 0; top *= kHeadings) {
    runtime.poll();
    const Reservation memory(runtime.memory(), kBytesPerSequence * layer.size());
    std::vector<Headings> next;
    for (const Headings before : layer) {
      for (Headings headings = before * kHeadings; headings / kHeadings == before; ++headings) {
        if (!std::ranges::binary_search(layer, top + headings % top)) continue;
        const Effect effect = board.play(headings);
        const auto [up, left, right, down] = effect.reach;
        if (std::cmp_greater_equal(up + down, tiles.rows) ||
            std::cmp_greater_equal(left + right, tiles.columns))
          continue;
        auto& alike = kept[absl::HashOf(effect.changes)];
        const auto replaces = [&](Headings other) { return board.play(other).can_replace(effect); };
        if (std::ranges::any_of(alike, replaces)) {
          redundant.push_back(unpack(headings));
        } else {
          alike.push_back(headings);
          next.push_back(headings);
        }
      }
    }
    layer = std::move(next);
  }
  return {kHeadings, redundant};
}

}  // namespace geodesic
