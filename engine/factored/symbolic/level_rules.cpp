#include "engine/factored/symbolic/level_rules.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <tuple>

#include "engine/factored/symbolic/charged_table.h"

namespace geodesic {

LevelRules::LevelRules(const std::vector<Rule>& rules, const VariableOrder& order, bool reverse,
                       Runtime& runtime)
    : memory(runtime.memory()), links(1), beginning_at(order.size()) {
  std::vector<int> level_of(order.size());
  for (std::size_t level = 0; level < order.size(); ++level) level_of[order[level]] = level;

  using Key = std::tuple<int, Word, std::uint32_t, std::uint32_t>;
  ChargedTable<absl::flat_hash_map<Key, std::uint32_t>> numbers(runtime.memory());
  std::vector<Link> chain;
  for (const Rule& rule : rules) {
    chain.clear();
    for (const auto& [variable, allowed] : rule.tests) {
      chain.push_back({level_of[variable], allowed});
    }
    for (const auto& [variable, from, to] : rule.changes) {
      chain.push_back({level_of[variable], Word{1} << (reverse ? to : from), reverse ? from : to});
    }
    runtime.spend(40 * chain.size());
    std::ranges::sort(chain, {}, &Link::level);
    std::uint32_t next = kEnd;
    for (Link link : chain) {
      link.next = next;
      const auto [entry, is_new] = numbers.with_room().try_emplace(
          {link.level, link.allowed, link.to, link.next}, links.size());
      if (is_new) {
        memory.make_room(links);
        links.push_back(link);
      }
      next = entry->second;
    }
    beginning_at[chain.back().level].push_back(next);
  }
}

}  // namespace geodesic
