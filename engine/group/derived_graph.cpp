#include "engine/group/derived_graph.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <utility>

namespace geodesic {
namespace {

constexpr double kMostRanks = 1e15;
constexpr std::int64_t kMostChainEffort = 1'000'000'000;
constexpr std::size_t kMostEntries = 1 << 24;  // in the table of a level

// Replaces the carries by those that it passes on.
DigitTable table_for(const StabilizerChain::Level& level, std::vector<GroupElement>& carries,
                     Runtime& runtime) {
  DigitTable table{static_cast<std::uint32_t>(level.inverses.size()), {}};
  absl::flat_hash_map<GroupElement, std::uint32_t> numbers;
  Reservation memory(runtime.memory());
  for (const GroupElement& carry : std::exchange(carries, {})) {
    runtime.spend(table.radix * (100 + 2 * carry.size()));
    memory.resize(carries.size() * (200 + 4 * carry.size()) + 16 * table.entries.size());
    for (const GroupElement& representative : level.representatives) {
      GroupElement next = product(representative, carry);
      const std::uint16_t digit = level.digits[next[level.point]];
      next = product(std::move(next), level.inverses[digit]);
      const auto [entry, is_new] = numbers.try_emplace(next, carries.size());
      if (is_new) carries.push_back(std::move(next));
      table.entries.push_back({digit, entry->second});
    }
  }
  return table;
}

// One table for two digits.
DigitTable joined(const DigitTable& high, const DigitTable& low) {
  DigitTable both{high.radix * low.radix, {}};
  both.entries.reserve(high.entries.size() * low.radix);
  for (const DigitTable::Entry first : high.entries) {
    for (std::uint32_t digit = 0; digit < low.radix; ++digit) {
      const DigitTable::Entry second =
          first.carry == DigitTable::kNoMove ? first : low.at(first.carry, digit);
      both.entries.push_back({first.digit * low.radix + second.digit, second.carry});
    }
  }
  return both;
}

// Takes as many of the last tables as make one within these bounds, but never the first. With none,
// its digit is always 0.
DigitTable join_last(std::vector<DigitTable>& tables, std::size_t carries, std::size_t most_radix,
                     std::size_t most_entries) {
  DigitTable last;
  for (std::uint32_t carry = 0; carry < carries; ++carry) last.entries.push_back({0, carry});
  for (; tables.size() > 1 && std::size_t{tables.back().radix} * last.radix <= most_radix &&
         (last.radix == 1 || tables.back().entries.size() * last.radix <= most_entries);
       tables.pop_back())
    last = joined(tables.back(), last);
  return last;
}

}  // namespace

std::unique_ptr<DerivedGraph> DerivedGraph::of(VoltageGraph base, Runtime& runtime) {
  const std::size_t points = base.voltages.empty() ? 0 : base.voltages.front().size();
  std::optional<StabilizerChain> group =
      StabilizerChain::of(base.voltages, points, kMostChainEffort);
  if (!group || group->order() * base.edges.radix > kMostRanks) return nullptr;
  std::unique_ptr<DerivedGraph> graph(new DerivedGraph(std::move(*group)));
  graph->size_ = graph->nodes_ = base.edges.radix;
  for (std::uint32_t move = 0; move < base.forward_moves; ++move) {
    graph->moves_[0].push_back(move);
    graph->moves_[1].push_back(base.inverses[move]);
  }

  std::vector<DigitTable> levels;
  levels.push_back(std::move(base.edges));
  for (const StabilizerChain::Level& level : graph->group_.levels()) {
    if (base.voltages.size() * level.inverses.size() > kMostEntries) return nullptr;
    levels.push_back(table_for(level, base.voltages, runtime));
    graph->size_ *= level.inverses.size();
  }
  // They stay in the processor's cache, and are small beside a bitmap of the states.
  const std::size_t most_entries = std::clamp<Rank>(graph->size_ / 2048, 1 << 14, 1 << 17);
  DigitTable cell = join_last(levels, base.voltages.size(), 64, SIZE_MAX);
  DigitTable block = join_last(levels, cell.carries(), 2048, most_entries);
  std::vector<DigitTable>& tables = graph->tables_;
  for (DigitTable& level : levels) {
    if (!tables.empty() && tables.back().entries.size() * level.radix <= most_entries) {
      tables.back() = joined(tables.back(), level);
    } else {
      tables.push_back(std::move(level));
    }
  }
  tables.push_back(std::move(block));
  tables.push_back(std::move(cell));
  return graph;
}

std::size_t DerivedGraph::bytes() const {
  std::size_t entries = 0;
  for (const DigitTable& table : tables_) entries += table.entries.capacity();
  return entries * sizeof(DigitTable::Entry);
}

Rank* DerivedGraph::expand(std::span<const Rank> ranks, Direction direction, Rank* out) const {
  std::vector<std::uint32_t> digits(tables_.size());
  for (const Rank rank : ranks) {
    split(rank, digits);
    for (const std::uint32_t move : moves(direction)) {
      const auto [next, carry] = after(digits, move);
      if (carry != DigitTable::kNoMove) *out++ = next;
    }
  }
  return out;
}

}  // namespace geodesic
