#include "puzzles/families/hanoi/plain_kernel.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace geodesic {

PlainHanoiKernel::PlainHanoiKernel(const Hanoi& hanoi, const Layout& layout)
    : pegs_(hanoi.pegs.size()),
      every_arc_(hanoi.has_every_arc()),
      layout_(layout),
      fields_(layout_) {
  for (const auto& [from, to] : hanoi.arcs) {
    const bool two_way = hanoi.arcs.contains({to, from});
    if (two_way && from > to) continue;
    forward_.push_back({from, to, two_way});
    backward_.push_back({to, from, two_way});
  }
}

void PlainHanoiKernel::expand(StateBatch states, Direction direction, Children& children) const {
  const std::vector<Link>& links = direction == Direction::forward ? forward_ : backward_;
  if (layout_.words() > 1) {
    for_each_state(states, layout_.words(),
                   [&](StateView state) { expand_wide(state, links, children); });
  } else if (every_arc_ && pegs_ == 3) {
    expand_with_every_arc<3>(states, children);
  } else if (every_arc_ && pegs_ == 4) {
    expand_with_every_arc<4>(states, children);
  } else {
    expand_one_word(states, links, children);
  }
}

// Unrolled and without branches: each child is written, and then kept if a disk moved.
template <Peg kPegs>
void PlainHanoiKernel::expand_with_every_arc(StateBatch states, Children& children) const {
  static_assert(kPegs <= 4, "a peg takes two bits");
  const Word all = fields_.all();
  for (const Word state : states) {
    const Word low = state & all;
    const Word high = state >> 1 & all;
    const std::array<Word, 4> disks_on = {all & ~(low | high), low & ~high, high & ~low,
                                          low & high};
    Word* child = children.reserve(kPegs * (kPegs - 1) / 2);
#pragma GCC unroll 4
    for (Peg a = 0; a < kPegs; ++a) {
#pragma GCC unroll 4
      for (Peg b = a + 1; b < kPegs; ++b) {
        const Word disk = lowest_bit(disks_on[a] | disks_on[b]);
        *child = state ^ disk * (a ^ b);
        child += disk != 0;
      }
    }
    children.commit(child);
  }
}

void PlainHanoiKernel::expand_one_word(StateBatch states, const std::vector<Link>& links,
                                       Children& children) const {
  std::array<Word, Hanoi::kMostPegs> disks_on;
  for (const Word state : states) {
    for (Peg peg = 0; peg < pegs_; ++peg) disks_on[peg] = fields_.equal_to(peg, state);
    Word* child = children.reserve(links.size());
    for (const auto& [from, to, two_way] : links) {
      const Word disk = lowest_bit(disks_on[from] | disks_on[to]);
      *child = state ^ disk * (from ^ to);
      child += (disk & (disks_on[from] | -Word{two_way})) != 0;
    }
    children.commit(child);
  }
}

void PlainHanoiKernel::expand_wide(StateView state, const std::vector<Link>& links,
                                   Children& children) const {
  std::array<std::size_t, Hanoi::kMostPegs> top;  // an empty peg's is larger than any disk
  for (Peg peg = 0; peg < pegs_; ++peg) top[peg] = fields_.find(state, peg);
  for (const auto& [from, to, two_way] : links) {
    if (top[from] < top[to]) layout_.set(children.add(state), top[from], to);
    if (top[to] < top[from] && two_way) layout_.set(children.add(state), top[to], from);
  }
}

std::vector<Rule> plain_rules(const std::set<Hanoi::Arc>& arcs, std::uint32_t disks) {
  std::vector<Rule> rules;
  for (const auto& [from, to] : arcs) {
    const Word elsewhere = ~(Word{1} << from | Word{1} << to);
    std::vector<Rule::Test> smaller_disks;
    for (std::uint32_t disk = 0; disk < disks; ++disk) {
      rules.push_back({smaller_disks, {{disk, from, to}}});
      smaller_disks.push_back({disk, elsewhere});
    }
  }
  return rules;
}

}  // namespace geodesic
