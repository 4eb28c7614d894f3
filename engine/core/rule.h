#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/core/layout.h"
#include "engine/core/state.h"

namespace geodesic {

// A move, told variable by variable: "disk 5 goes from A to C if no smaller disk is on A or C".
// The rules of a domain give exactly its moves. From this factored description the engine can move
// whole sets of states at once. A rule names a variable at most once, and changes at least one.
struct Rule {
  static constexpr std::uint32_t kLargestRange = 64;

  struct Test {
    std::uint32_t variable;
    Word allowed;  // bit v is set if the variable may hold v

    bool passes(std::uint32_t value) const { return (allowed >> value & 1) != 0; }
    auto operator<=>(const Test&) const = default;
  };

  struct Change {
    std::uint32_t variable, from, to;
  };

  bool applies_to(std::span<const std::uint32_t> values) const {
    return std::ranges::all_of(changes, [&](Change c) { return values[c.variable] == c.from; }) &&
           std::ranges::all_of(tests,
                               [&](Test test) { return test.passes(values[test.variable]); });
  }

  std::vector<Test> tests;
  std::vector<Change> changes;
};

// Whether a test's one word can hold the values of each variable.
inline bool can_have_rules(const Layout& layout) {
  return layout.widest_range() <= Rule::kLargestRange;
}

inline Rule reversed(Rule rule) {
  for (Rule::Change& change : rule.changes) std::swap(change.from, change.to);
  return rule;
}

}  // namespace geodesic
