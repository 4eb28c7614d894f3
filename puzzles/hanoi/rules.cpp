#include "puzzles/hanoi/rules.h"

namespace geodesic {

std::vector<Rule> rules_of(const Hanoi& hanoi) {
  std::vector<Rule> rules;
  for (const auto& [from, to] : hanoi.arcs) {
    const Word elsewhere = ~(Word{1} << from | Word{1} << to);
    std::vector<Rule::Test> smaller_disks;
    for (std::uint32_t disk = 0; disk < hanoi.disks(); ++disk) {
      rules.push_back({smaller_disks, {{disk, from, to}}});
      smaller_disks.push_back({disk, elsewhere});
    }
  }
  return rules;
}

}  // namespace geodesic
