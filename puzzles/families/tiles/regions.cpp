#include "puzzles/families/tiles/regions.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace geodesic {
namespace {

constexpr std::uint64_t bit_of(Cell cell) { return std::uint64_t{1} << cell; }

constexpr auto kBinomials = [] {
  std::array<std::array<std::uint32_t, Regions::kMostTiles + 1>, 37> table{{{1}}};
  for (std::size_t of = 1; of < table.size(); ++of) {
    table[of][0] = 1;
    for (std::size_t taken = 1; taken <= Regions::kMostTiles; ++taken)
      table[of][taken] = table[of - 1][taken - 1] + table[of - 1][taken];
  }
  return table;
}();

// Among the sets of its size, in rising order.
std::uint32_t number_of_set(std::uint64_t set) {
  std::uint32_t number = 0;
  for (std::size_t taken = 1; set != 0; set &= set - 1)
    number += kBinomials[std::countr_zero(set)][taken++];
  return number;
}

// Among the permutations, in lexicographic order.
std::uint16_t number_of_order(std::span<const std::uint8_t> slots) {
  std::size_t number = 0;
  for (std::size_t at = 0; at < slots.size(); ++at) {
    const auto is_less = [&](std::uint8_t later) { return later < slots[at]; };
    number = number * (slots.size() - at) + std::ranges::count_if(slots.subspan(at), is_less);
  }
  return number;
}

std::uint8_t slot_of(Cell cell, std::uint64_t taken) {
  return std::popcount(taken & (bit_of(cell) - 1));
}

}  // namespace

Regions::Regions(const Tiles& board, std::size_t tiles, Runtime& runtime) : tiles_(tiles) {
  for (std::size_t factor = 2; factor <= tiles; ++factor) orders_ *= factor;
  constexpr std::size_t kRoomsPerSet = 3;  // more than their mean
  const Reservation memory(runtime.memory(), kBinomials[board.cells()][tiles] * kRoomsPerSet *
                                                 (2 * sizeof(Cells) + 4 * most_neighbours()));
  const std::vector<Cells> sets = list_rooms(board, runtime);
  pages_ = Pages(budget_, rooms_.size() * most_neighbours() / 2);
  moves_ = {reinterpret_cast<std::uint32_t*>(pages_.data()), 2 * pages_.size()};
  std::ranges::fill(moves_, kNoMove);
  runtime.parallel_pieces(sets.size(), [&](std::size_t set, std::size_t end) {
    for (; set < end; ++set) {
      for (auto region = first_regions_[set]; region < first_regions_[set + 1]; ++region)
        list_moves(board, sets[set], region);
    }
  });
  list_orders();
}

std::size_t Regions::bytes() const {
  return 4 * (first_regions_.size() + moves_.size()) + sizeof(Cells) * rooms_.size();
}

Regions::Place Regions::place_of(std::span<const Cell> cells, Cell blank) const {
  Cells taken = 0;
  for (const Cell cell : cells) taken |= bit_of(cell);
  std::array<std::uint8_t, kMostTiles> slots{};
  for (std::size_t tile = 0; tile < tiles_; ++tile) slots[tile] = slot_of(cells[tile], taken);
  return {region_of(taken, blank), number_of_order({slots.data(), tiles_})};
}

Rank* Regions::expand(std::span<const Rank> ranks, Direction, Rank* out) const {
  // Ranks come in rising order, so those of a region are together.
  while (!ranks.empty()) {
    const Rank region = ranks.front() / orders_;
    const Rank first = region * orders_;
    std::size_t count = 1;
    while (count < ranks.size() && ranks[count] - first < orders_) ++count;
    for (const std::uint32_t move :
         std::span(&moves_[region * most_neighbours()], most_neighbours())) {
      if (move == kNoMove) continue;
      const Rank target = Rank{move >> kShuffleBits} * orders_;
      const std::uint16_t* shuffle = &shuffles_[move % (1 << kShuffleBits) * orders_];
      for (const Rank rank : ranks.first(count)) *out++ = target + shuffle[rank - first];
    }
    ranks = ranks.subspan(count);
  }
  return out;
}

std::uint32_t Regions::region_of(Cells taken, Cell blank) const {
  std::uint32_t region = first_regions_[number_of_set(taken)];
  while ((rooms_[region] & bit_of(blank)) == 0) ++region;
  return region;
}

// Returns the sets of cells that the tiles can take.
std::vector<Regions::Cells> Regions::list_rooms(const Tiles& board, Runtime& runtime) {
  const Cells all = bit_of(board.cells()) - 1;
  Cells leftmost = 0;
  for (Cell row = 0; row < board.rows; ++row) leftmost |= bit_of(row * board.columns);
  std::vector<Cells> sets;
  for (Cells taken = bit_of(tiles_) - 1; taken <= all;) {
    runtime.poll();
    sets.push_back(taken);
    first_regions_.push_back(rooms_.size());
    for (Cells left = all & ~taken; left != 0;) {
      Cells& room = rooms_.emplace_back();
      for (Cells edge = left & -left; edge != 0; edge &= left) {
        room |= edge;
        left &= ~edge;
        edge = edge << board.columns | edge >> board.columns | (edge << 1 & ~leftmost) |
               (edge & ~leftmost) >> 1;
      }
    }
    const Cells carried = taken + (taken & -taken);  // the next of its size, by Gosper's method
    taken = carried | (taken ^ carried) >> (2 + std::countr_zero(taken));
  }
  first_regions_.push_back(rooms_.size());
  return sets;
}

void Regions::list_moves(const Tiles& board, Cells taken, std::uint32_t region) {
  for (Cells left = taken; left != 0; left &= left - 1) {
    const Cell from = std::countr_zero(left);
    const Cell column = from % board.columns;
    // In the order of the headings. A step off the board leads past its last cell.
    const std::array<Cell, kHeadings> targets{
        from + board.columns, column + 1 < board.columns ? from + 1 : board.cells(),
        column > 0 ? from - 1 : board.cells(), from - board.columns};
    for (std::size_t heading = 0; heading < kHeadings; ++heading) {
      const Cell to = targets[heading];
      if (to >= board.cells() || (rooms_[region] & bit_of(to)) == 0) continue;
      const Cells after = taken ^ bit_of(from) ^ bit_of(to);
      const std::size_t slot = slot_of(from, taken);
      moves_[(region * tiles_ + slot) * kHeadings + heading] =
          region_of(after, from) << kShuffleBits | (slot * tiles_ + slot_of(to, after));
    }
  }
}

void Regions::list_orders() {
  shuffles_.resize(tiles_ * tiles_ * orders_);
  slots_.resize(orders_ * kMostTiles);
  std::vector<std::uint8_t> slots(tiles_), shuffled(tiles_);
  std::iota(slots.begin(), slots.end(), 0);
  for (std::size_t order = 0; order < orders_; ++order, std::ranges::next_permutation(slots)) {
    std::ranges::copy(slots, &slots_[order * kMostTiles]);
    for (std::size_t shuffle = 0; shuffle < tiles_ * tiles_; ++shuffle) {
      const std::size_t left = shuffle / tiles_, entered = shuffle % tiles_;
      std::ranges::transform(slots, shuffled.begin(), [&](std::size_t slot) {
        const std::size_t closed_up = slot - (slot > left ? 1 : 0);
        return slot == left ? entered : closed_up + (closed_up >= entered ? 1 : 0);
      });
      shuffles_[shuffle * orders_ + order] = number_of_order(shuffled);
    }
  }
}

}  // namespace geodesic
