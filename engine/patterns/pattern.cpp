#include "engine/patterns/pattern.h"

#include <algorithm>

#include "engine/breadth_first/ranked/ranked_bfs.h"

namespace geodesic {
namespace {

constexpr std::size_t kEntriesClearedAtOnce = 2 << 20;

template <class Entry>
void fill(const Abstraction& abstraction, std::span<Entry> table, Runtime& runtime) {
  RankedBfs bfs(*abstraction.graph, abstraction.goals, Direction::backward, runtime);
  runtime.parallel_for(table.size() / kEntriesClearedAtOnce + 1, [&](std::size_t part, int) {
    const std::span rest = table.subspan(part * kEntriesClearedAtOnce);
    std::fill_n(rest.data(), std::min(rest.size(), kEntriesClearedAtOnce), kUnreachable<Entry>);
  });

  Cost uncounted;  // a search reports the same work whether it builds a table or loads it
  Entry distance = 0;
  do {
    bfs.scan_front([table, distance](std::span<const Rank> ranks, int) {
      for (const Rank rank : ranks) table[rank] = distance;
    });
    if (distance + 1 < kUnreachable<Entry>) ++distance;
  } while (bfs.advance(uncounted) != 0);
}

}  // namespace

void build_table(const Pattern& pattern, std::span<std::byte> table, Runtime& runtime) {
  if (pattern.fill) {
    pattern.fill(table, runtime);
  } else if (pattern.entry == Pattern::Entry::byte) {
    const std::span entries(reinterpret_cast<std::uint8_t*>(table.data()), pattern.entries);
    fill(pattern.abstraction(), entries, runtime);
  } else {
    const std::span entries(reinterpret_cast<std::uint16_t*>(table.data()), pattern.entries);
    fill(pattern.abstraction(), entries, runtime);
  }
}

}  // namespace geodesic
