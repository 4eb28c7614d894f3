#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "engine/model/errors.h"
#include "engine/model/heuristic.h"
#include "engine/runtime/memory_budget.h"

namespace geodesic {

// The work that a best-first search has put off: a stack for each priority.
class OpenList {
 public:
  struct Priority {
    std::int64_t sum;
    Estimate estimate;

    auto operator<=>(const Priority&) const = default;
  };

  // The moves that an entry stands for, under a selector: all, all but at a later priority, or
  // those near the last move.
  enum class Moves { all, all_later, near };

  struct Entry {
    std::uint32_t state;
    Estimate depth;  // the state's at the time: the entry is void once a shorter way is known
    Moves moves;
    std::uint64_t bookmark;
  };

  explicit OpenList(MemoryBudget& budget) : links_memory_(budget), stacks_memory_(budget) {}

  bool empty() const { return stacks_.empty(); }

  void push(Priority priority, const Entry& entry) {
    if (spare_ == kNone) {
      if (links_.size() == kNone) throw LimitReached(Limit::memory);
      links_memory_.make_room(links_);
      spare_ = links_.size();
      links_.push_back({{}, kNone});
    }
    std::uint32_t& top = stacks_.try_emplace(priority, kNone).first->second;
    if (stacks_.size() * kStackBytes > stacks_memory_.bytes()) {
      stacks_memory_.resize(2 * stacks_.size() * kStackBytes);
    }
    const std::uint32_t link = std::exchange(spare_, links_[spare_].below);
    links_[link] = {entry, std::exchange(top, link)};
  }

  // The newest entry of the least priority.
  std::pair<Priority, Entry> pop() {
    const auto stack = stacks_.begin();
    const auto [priority, link] = *stack;
    stack->second = std::exchange(links_[link].below, std::exchange(spare_, link));
    if (stack->second == kNone) stacks_.erase(stack);
    return {priority, links_[link].entry};
  }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;
  static constexpr std::size_t kStackBytes = 64;  // a node of the map

  struct Link {
    Entry entry;
    std::uint32_t below;
  };

  Reservation links_memory_;
  Reservation stacks_memory_;
  std::vector<Link> links_;
  std::uint32_t spare_ = kNone;               // the top of the stack of unused links
  std::map<Priority, std::uint32_t> stacks_;  // their tops
};

}  // namespace geodesic
