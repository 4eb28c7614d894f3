#include "puzzles/generate/boards/evaluator.h"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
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
      planes_(planes_for(spec.colours)),
      memory_(budget, capacity * (planes_ * sizeof(Mask) + sizeof(Note)) +
                          slots_for(capacity) * sizeof(std::uint32_t)),
      states_(capacity * planes_),
      notes_(capacity),
      slots_(slots_for(capacity)) {}

Evaluator::Reach Evaluator::walk(Rows rows, const Placement& start, const Bounds& bounds) {
  if (base_ > std::numeric_limits<std::uint32_t>::max() / 2) {
    std::ranges::fill(slots_, 0);
    base_ = 1;
  }
  if (planes_ == 1) return walk_planes<1>(rows, start, bounds);
  if (planes_ == kFewPlanes) return walk_planes<kFewPlanes>(rows, start, bounds);
  return walk_planes<Placement::kPlanes>(rows, start, bounds);
}

Placement Evaluator::placement(std::uint32_t state) const {
  Placement placement;
  std::copy_n(&states_[state * planes_], planes_, placement.planes.begin());
  return placement;
}

template <std::size_t Planes>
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

  const auto move = [&](std::uint32_t parent, Vertex from, Vertex to) {
    const Mask ends = bit(from) | bit(to);
    std::array<Mask, Planes> child;
    for (std::size_t plane = 0; plane < Planes; ++plane) {
      const Mask before = states[parent * Planes + plane];
      child[plane] = plane == 0 || (before & bit(from)) != 0 ? before ^ ends : before;
    }
    const Mask needed = notes[parent].needed | ends;
    std::uint32_t& slot = slot_of(child.data());
    if (slot >= base) {
      if (slot - base >= reach.states) notes[slot - base].needed &= needed;
    } else if (found == most_states) {
      reach.overflowed = true;
    } else {
      slot = base + found;
      std::ranges::copy(child, states + found * Planes);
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
    reach.at_goal = bounds.goal != nullptr && slot_of(bounds.goal->planes.data()) >= base;
    if (reach.at_goal || reach.moves == bounds.moves) break;
    for (std::uint32_t parent = layer; parent < reach.states && !reach.overflowed; ++parent) {
      expand(parent);
    }
    if (reach.overflowed || found == reach.states) break;
    layer = std::exchange(reach.states, found);
    ++reach.moves;
  }
  base_ += found;

  const auto needs = [](const Note& note) { return size_of(note.needed); };
  reach.end =
      reach.at_goal
          ? slot_of(bounds.goal->planes.data()) - base
          : std::ranges::max_element(notes + layer, notes + reach.states, {}, needs) - notes;
  reach.needed = notes[reach.end].needed;
  return reach;
}

}  // namespace geodesic::boards
