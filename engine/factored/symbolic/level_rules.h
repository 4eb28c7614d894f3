#pragma once

#include <cstdint>
#include <vector>

#include "engine/model/rule.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

// The variable of each level of a diagram, the lowest level first.
using VariableOrder = std::vector<std::uint32_t>;

// Rules as a diagram meets them: from their highest level down, one link for each variable. Rules
// that end alike share their links, and so their cached results.
struct LevelRules {
  static constexpr std::uint32_t kEnd = 0;
  static constexpr std::uint32_t kUnchanged = ~0U;

  struct Link {
    int level = -1;
    Word allowed = 0;
    std::uint32_t to = kUnchanged;
    std::uint32_t next = kEnd;

    bool allows(std::uint32_t value) const { return (allowed >> value & 1) != 0; }
    std::uint32_t after(std::uint32_t value) const { return to == kUnchanged ? value : to; }
  };

  LevelRules(const std::vector<Rule>& rules, const VariableOrder& order, bool reverse,
             Runtime& runtime);

  Reservation memory;

  std::vector<Link> links;
  std::vector<std::vector<std::uint32_t>> beginning_at;  // by level: each rule's first link
};

}  // namespace geodesic
