#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "engine/model/problem.h"

// Pattern databases by projection: a group of consecutive variables, with the rules that change
// them and only their tests of that group. Every real move is a move there too, or none, so the
// distances of a projection are lower bounds.

namespace geodesic {

struct Projectable {
  Layout layout;
  std::vector<Word> goal;  // for each variable, the values that a goal may give it

  // The rules over `count` variables from `first` on, which they number from 0.
  std::function<std::vector<Rule>(std::uint32_t first, std::uint32_t count)> rules_within;

  // The most groups whose variables one move changes, given the group of each variable.
  std::function<std::size_t(std::span<const std::uint32_t>)> most_groups_changed = [](auto) {
    return 1;
  };
};

Projectable projectable(const Layout& layout, std::shared_ptr<const std::vector<Rule>> rules,
                        std::vector<Word> goal);

// The heuristic "patterns". Groups are as large as `most_entries` in all their tables allows.
HeuristicOffer offer_projections(Projectable puzzle, std::size_t most_entries = 1 << 23);

}  // namespace geodesic
