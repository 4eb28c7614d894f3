#pragma once

#include <vector>

#include "engine/core/rule.h"
#include "puzzles/hanoi/hanoi.h"

namespace geodesic {

// The moves of HanoiDomain, one rule for each disk and arc.
std::vector<Rule> rules_of(const Hanoi& hanoi);

inline std::size_t tests_in_rules(const Hanoi& hanoi) {
  return hanoi.arcs.size() * hanoi.disks() * hanoi.disks() / 2;
}

}  // namespace geodesic
