#include "puzzles/towers/domain.h"

#include <cmath>
#include <ranges>
#include <set>
#include <utility>

namespace geodesic {

TowersDomain::TowersDomain(Towers towers)
    : towers_(std::move(towers)),
      arrangements_(towers_),
      layout_(towers_.sizes, arrangements_.count()),
      pegs_(towers_.pegs.size()),
      forward_(towers_.arcs.begin(), towers_.arcs.end()),
      tops_suffice_(towers_.stacks_are_sorted()) {
  for (const auto& [from, to] : forward_) backward_.push_back({to, from});
  for (Peg peg = 0; peg < pegs_; ++peg) tops_suffice_ = tops_suffice_ && !towers_.can_fill(peg);
}

void TowersDomain::expand(StateBatch states, Direction direction, Children& children) const {
  for_each_state(states, layout_.words(), [&](StateView state) {
    for_each_move([&](std::uint32_t size) { return layout_.get(state, size); }, direction,
                  [&](std::uint32_t size, std::uint32_t after) {
                    layout_.set(children.add(state), size, after);
                  });
  });
}

bool TowersDomain::reversible() const {
  return towers_.faces.size() <= 2 &&
         std::ranges::all_of(backward_, [&](Hanoi::Arc arc) { return towers_.arcs.contains(arc); });
}

// Most combinations of faces and of lifts are not positions.
double TowersDomain::state_bound() const {
  std::set<Arrangements::Piles> faceless;
  for (std::uint32_t number = 0; number < arrangements_.count(); ++number) {
    Arrangements::Piles piles = arrangements_.piles(number);
    for (Arrangements::Disk& disk : piles | std::views::join) disk.face = 0;
    faceless.insert(std::move(piles));
  }
  double orders = 1;  // of distinct disks, under no rule
  for (std::uint32_t disk = 0; disk < towers_.disks(); ++disk) orders *= pegs_ + disk;
  const double shapes = std::min(orders, std::pow(faceless.size(), towers_.sizes));
  return std::min(layout_.combinations(), shapes * std::pow(towers_.faces.size(), pegs_));
}

State TowersDomain::pack(const Towers::Stacks& stacks) const {
  std::vector piles(towers_.sizes, Arrangements::Piles(pegs_));
  for (Peg peg = 0; peg < pegs_; ++peg) {
    for (auto disk = stacks[peg].begin(); disk != stacks[peg].end(); ++disk) {
      const std::uint32_t lift = std::count_if(
          stacks[peg].begin(), disk, [&](Towers::Disk other) { return other.size < disk->size; });
      piles[disk->size][peg].push_back({disk->colour, disk->face, lift});
    }
  }
  State state(layout_.words());
  for (std::uint32_t size = 0; size < towers_.sizes; ++size) {
    layout_.set(state, size, arrangements_.number_of(piles[size]));
  }
  return state;
}

Towers::Stacks TowersDomain::unpack(StateView state) const {
  Towers::Stacks stacks(pegs_);
  for (std::uint32_t size = 0; size < towers_.sizes; ++size) {
    insert(stacks, size, layout_.get(state, size));
  }
  return stacks;
}

bool TowersDomain::insert(Towers::Stacks& stacks, std::uint32_t size,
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
