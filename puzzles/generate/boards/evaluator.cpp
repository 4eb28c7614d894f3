#include "puzzles/generate/boards/evaluator.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <ranges>
#include <utility>

namespace geodesic::boards {
namespace {

constexpr std::size_t kFewPlanes = 3;  // up to four colours

std::size_t planes_for(std::uint32_t colours) {
  if (colours == 1) return 1;
  return colours <= 1 << (kFewPlanes - 1) ? kFewPlanes : Placement::kPlanes;
}

std::size_t slots_for(std::uint32_t states) { return std::bit_ceil(4 * std::size_t{states}); }

}  // namespace

Evaluator::Evaluator(const Spec& spec, std::uint32_t capacity, MemoryBudget& budget)
    : jumps_(spec.rule == Tokens::Movement::jump),
      unique_(spec.unique),
      planes_(planes_for(spec.colours)),
      memory_(budget,
              capacity * (planes_ * sizeof(Mask) + sizeof(Note) + (unique_ ? sizeof(Mask) : 0)) +
                  slots_for(capacity) * sizeof(std::uint32_t)),
      states_(capacity * planes_),
      notes_(capacity),
      sums_(unique_ ? capacity : 0),
      slots_(slots_for(capacity)) {}

Evaluator::Reach Evaluator::walk(Rows rows, const Placement& start, const Bounds& bounds) {
  if (base_ > std::numeric_limits<std::uint32_t>::max() / 2) {
    std::ranges::fill(slots_, 0);
    base_ = 1;
  }
  const auto with_planes = [&]<bool Unique>() {
    if (planes_ == 1) return walk_planes<1, Unique>(rows, start, bounds);
    if (planes_ == kFewPlanes) return walk_planes<kFewPlanes, Unique>(rows, start, bounds);
    return walk_planes<Placement::kPlanes, Unique>(rows, start, bounds);
  };
  return unique_ ? with_planes.operator()<true>() : with_planes.operator()<false>();
}

Placement Evaluator::placement(std::uint32_t state) const {
  Placement placement;
  std::copy_n(&states_[state * planes_], planes_, placement.planes.begin());
  return placement;
}

template <std::size_t Planes, bool Unique>
Evaluator::Reach Evaluator::walk_planes(Rows rows, const Placement& start, const Bounds& bounds) {
  // Locals, so that a store to a table is not taken to change them.
  Mask* const states = states_.data();
  Note* const notes = notes_.data();
  std::uint32_t* const slots = slots_.data();
  const std::uint32_t base = base_;
  const std::uint32_t most_states = bounds.states;
  const std::size_t last_slot = slots_for(most_states) - 1;
  const Mask jump_targets = jumps_ ? first_vertices(rows.size()) : 0;

  const auto slot_of = [&](const Mask* state) -> std::uint32_t& {
    Mask hash = 0;
    for (std::size_t plane = 0; plane < Planes; ++plane) {
      hash = (std::rotl(hash, 23) ^ state[plane]) * 0x9E3779B97F4A7C15;
    }
    for (std::size_t at = hash >> std::countl_zero(last_slot);; at = (at + 1) & last_slot) {
      if (slots[at] < base) return slots[at];
      const Mask* const held = states + (slots[at] - base) * Planes;
      Mask difference = 0;
      for (std::size_t plane = 0; plane < Planes; ++plane) difference |= held[plane] ^ state[plane];
      if (difference == 0) return slots[at];
    }
  };

  Reach reach{.states = 1};
  std::uint32_t found = 1;
  std::copy_n(start.planes.begin(), Planes, states);
  notes[0] = {0, 0, lowest(start.occupied())};
  slot_of(states) = base;
  if (Unique) sums_[0] = 1;
  const auto counts = [&](std::uint32_t state) { return !Unique || sums_[state] != 0; };

  const auto move = [&](std::uint32_t parent, Vertex from, Vertex to) {
    const Mask ends = bit(from) | bit(to);
    std::array<Mask, Planes> child;
    for (std::size_t plane = 0; plane < Planes; ++plane) {
      const Mask before = states[parent * Planes + plane];
      child[plane] = plane == 0 || (before & bit(from)) != 0 ? before ^ ends : before;
    }
    const Mask needed = notes[parent].needed | ends;
    std::uint64_t sum = 0;
    if (Unique && counts(parent)) {
      std::uint64_t code = from * kMostVertices + to;
      for (const Mask plane : child) code = 2 * code + (plane >> to & 1);
      sum = sums_[parent] + Rng(code).next();
    }
    std::uint32_t& slot = slot_of(child.data());
    if (slot >= base) {
      if (slot - base < reach.states) return;
      notes[slot - base].needed &= needed;
      if (Unique && sums_[slot - base] != sum) sums_[slot - base] = 0;
    } else if (found == most_states) {
      reach.overflowed = true;
    } else {
      slot = base + found;
      std::ranges::copy(child, states + found * Planes);
      if (Unique) sums_[found] = sum;
      notes[found++] = {needed, reach.moves + 1, from};
    }
  };

  const auto expand = [&](std::uint32_t parent) {
    const Mask occupied = states[parent * Planes];
    Mask once = 0;  // joined to a token
    Mask twice = 0;
    for (Mask rest = occupied; rest != 0; rest &= rest - 1) {
      twice |= once & rows[lowest(rest)];
      once |= rows[lowest(rest)];
    }
    // Under either rule, a vertex joined to one token is open to that token alone.
    for (Mask open = once & ~twice & ~bit(notes[parent].vacated); open != 0; open &= open - 1) {
      move(parent, lowest(rows[lowest(open)] & occupied), lowest(open));
    }
    for (Mask open = jump_targets & ~once & ~occupied; open != 0; open &= open - 1) {
      for (Mask rest = occupied; rest != 0; rest &= rest - 1) {
        move(parent, lowest(rest), lowest(open));
      }
    }
  };

  std::uint32_t layer = 0;  // its first state
  while (true) {
    const std::uint32_t goal = bounds.goal == nullptr ? 0 : slot_of(bounds.goal->planes.data());
    reach.at_goal = goal >= base && counts(goal - base);
    if (goal >= base || reach.moves == bounds.moves) break;
    for (std::uint32_t parent = layer; parent < reach.states && !reach.overflowed; ++parent) {
      expand(parent);
    }
    if (reach.overflowed || std::ranges::none_of(std::views::iota(reach.states, found), counts))
      break;
    layer = std::exchange(reach.states, found);
    ++reach.moves;
  }
  base_ += found;

  const auto needs = [&](const Note& note) {
    return counts(&note - notes) ? 1 + size_of(note.needed) : 0;
  };
  reach.end =
      reach.at_goal
          ? slot_of(bounds.goal->planes.data()) - base
          : std::ranges::max_element(notes + layer, notes + reach.states, {}, needs) - notes;
  reach.needed = notes[reach.end].needed;
  return reach;
}

}  // namespace geodesic::boards
