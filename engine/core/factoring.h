#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/core/layout.h"
#include "engine/core/rule.h"

namespace geodesic {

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
