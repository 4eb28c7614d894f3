#include "puzzles/families/hanoi/domain.h"

#include <cmath>
#include <ranges>
#include <set>
#include <utility>

namespace geodesic {

HanoiDomain::HanoiDomain(Hanoi hanoi)
    : hanoi_(std::move(hanoi)),
      arrangements_(hanoi_),
      layout_(hanoi_.sizes, arrangements_.count()),
      pegs_(hanoi_.pegs.size()),
      forward_(hanoi_.arcs.begin(), hanoi_.arcs.end()),
      tops_suffice_(hanoi_.stacks_are_sorted()) {
  if (hanoi_.is_plain()) plain_.emplace(hanoi_, layout_);
  for (const auto& [from, to] : forward_) backward_.push_back({to, from});
  for (Peg peg = 0; peg < pegs_; ++peg) tops_suffice_ = tops_suffice_ && !hanoi_.can_fill(peg);
}

void HanoiDomain::expand(StateBatch states, Direction direction, Children& children) const {
  if (plain_) return plain_->expand(states, direction, children);
  for_each_state(states, layout_.words(), [&](StateView state) {
    for_each_move([&](std::uint32_t size) { return layout_.get(state, size); }, direction,
                  [&](std::uint32_t size, std::uint32_t after) {
                    layout_.set(children.add(state), size, after);
                  });
  });
}

bool HanoiDomain::reversible() const {
  return hanoi_.faces.size() <= 2 &&
         std::ranges::all_of(backward_, [&](Hanoi::Arc arc) { return hanoi_.arcs.contains(arc); });
}

// Most combinations of faces and of lifts are not positions.
double HanoiDomain::state_bound() const {
  if (plain_) return layout_.combinations();
  std::set<Arrangements::Piles> faceless;
  for (std::uint32_t number = 0; number < arrangements_.count(); ++number) {
    Arrangements::Piles piles = arrangements_.piles(number);
    for (Arrangements::Disk& disk : piles | std::views::join) disk.face = 0;
    faceless.insert(std::move(piles));
  }
  double orders = 1;  // of distinct disks, under no rule
  for (std::uint32_t disk = 0; disk < hanoi_.disks(); ++disk) orders *= pegs_ + disk;
  const double shapes = std::min(orders, std::pow(faceless.size(), hanoi_.sizes));
  return std::min(layout_.combinations(), shapes * std::pow(hanoi_.faces.size(), pegs_));
}

State HanoiDomain::pack(const Hanoi::Stacks& stacks) const {
  State state(layout_.words());
  if (plain_) {
    for (Peg peg = 0; peg < pegs_; ++peg) {
      for (const Hanoi::Disk disk : stacks[peg]) layout_.set(state, disk.size, peg);
    }
    return state;
  }
  std::vector piles(hanoi_.sizes, Arrangements::Piles(pegs_));
  for (Peg peg = 0; peg < pegs_; ++peg) {
    for (auto disk = stacks[peg].begin(); disk != stacks[peg].end(); ++disk) {
      const std::uint32_t lift = std::count_if(
          stacks[peg].begin(), disk, [&](Hanoi::Disk other) { return other.size < disk->size; });
      piles[disk->size][peg].push_back({disk->colour, disk->face, lift});
    }
  }
  for (std::uint32_t size = 0; size < hanoi_.sizes; ++size) {
    layout_.set(state, size, arrangements_.number_of(piles[size]));
  }
  return state;
}

Hanoi::Stacks HanoiDomain::unpack(StateView state) const {
  Hanoi::Stacks stacks(pegs_);
  for (std::uint32_t size = 0; size < hanoi_.sizes; ++size) {
    const std::uint32_t larger_first = hanoi_.sizes - 1 - size;
    if (plain_) {
      stacks[layout_.get(state, larger_first)].push_back({larger_first, 0, 0});
    } else {
      insert(stacks, size, layout_.get(state, size));
    }
  }
  return stacks;
}

bool HanoiDomain::insert(Hanoi::Stacks& stacks, std::uint32_t size,
                         std::uint32_t arrangement) const {
  for (Peg peg = 0; peg < pegs_; ++peg) {
    std::size_t inserted = 0;
    for (const auto& [colour, face, lift] : arrangements_.piles(arrangement)[peg]) {
      const std::size_t height = lift + inserted++;
      if (height > stacks[peg].size()) return false;
      stacks[peg].insert(stacks[peg].begin() + height, {size, colour, face});
    }
  }
  return true;
}

}  // namespace geodesic
