#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engine/model/layout.h"
#include "engine/model/state.h"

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

using Valuation = std::vector<std::uint32_t>;  // a value for each variable

// A domain's states and moves over variables that need not be those of its layout.
struct Factoring {
  static constexpr std::size_t kMostVariables = 8000;
  static constexpr std::size_t kMostTests = 20'000'000;  // in all the rules

  // The tests and changes in all the rules.
  std::size_t mentions() const {
    std::size_t count = 0;
    for (const Rule& rule : rules) count += rule.tests.size() + rule.changes.size();
    return count;
  }

  std::vector<std::uint32_t> ranges;  // none above Rule::kLargestRange
  std::vector<Rule> rules;

  // Nothing only for a state that the start cannot reach.
  std::function<std::optional<Valuation>(StateView)> encode;
  std::function<State(const Valuation&)> decode;
};

// Over the layout's own variables.
inline Factoring factoring_of(const Layout& layout, std::vector<Rule> rules) {
  std::vector<std::uint32_t> ranges(layout.variables());
  for (std::size_t variable = 0; variable < ranges.size(); ++variable) {
    ranges[variable] = layout.range(variable);
  }
  return {std::move(ranges), std::move(rules),
          [layout](StateView state) { return layout.unpack(state); },
          [layout](const Valuation& values) { return layout.pack(values); }};
}

}  // namespace geodesic
