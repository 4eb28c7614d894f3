#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "engine/breadth_first/ranked/ranked_bfs.h"
#include "engine/patterns/pattern_tables.h"
#include "puzzles/families/hanoi/problem.h"
#include "puzzles/families/hanoi/ranking.h"

namespace geodesic {
namespace {

using Distance = std::uint16_t;

Hanoi rules_for_group(Hanoi hanoi, std::uint32_t sizes) {
  hanoi.sizes = sizes;
  hanoi.start.clear();
  hanoi.goals.clear();
  // A disk that is taken away may have kept two of one rainbow colour apart.
  if (!hanoi.stacks_are_sorted()) hanoi.rainbow = 0;
  return hanoi;
}

// Some sizes from `first` on.
class SizeGroup {
 public:
  SizeGroup(std::shared_ptr<const HanoiDomain> alone, std::uint32_t first,
            const std::vector<Hanoi::Stacks>& goals)
      : alone_(std::move(alone)), ranking_(std::make_shared<HanoiRanking>(alone_)), first_(first) {
    for (const Hanoi::Stacks& goal : goals) goals_.insert(rank_of(goal));
  }

  Abstraction abstraction() const { return {ranking_, {goals_.begin(), goals_.end()}}; }

  Rank rank_of(Hanoi::Stacks stacks) const {
    for (Hanoi::Stack& stack : stacks) {
      std::erase_if(stack, [&](Hanoi::Disk disk) {
        return disk.size < first_ || disk.size >= first_ + sizes();
      });
      for (Hanoi::Disk& disk : stack) disk.size -= first_;
    }
    return ranking_->rank(alone_->pack(stacks));
  }

  // Only for sorted stacks, where an arrangement does not depend on the other sizes.
  Rank rank_of(const Layout& whole, StateView state) const {
    return ranking_->rank_within(whole, state, first_);
  }

  std::string identity() const {
    const Hanoi& hanoi = alone_->hanoi();
    std::string text =
        absl::StrCat("towers ", sizes(), " sizes, ", hanoi.copies, " copies, ",
                     hanoi.colours.size(), " colours, ", hanoi.faces.size(), " faces, tolerance ",
                     hanoi.tolerance, ", rainbow ", hanoi.rainbow, ", pegs");
    for (const auto& [capacity, colours, faces] : hanoi.limits) {
      absl::StrAppend(&text, " ", capacity, "/", colours, "/", faces);
    }
    text += ", arcs";
    for (const auto& [from, to] : hanoi.arcs) absl::StrAppend(&text, " ", from, ">", to);
    return absl::StrCat(text, ", goals ", absl::StrJoin(goals_, " "));
  }

 private:
  std::uint32_t sizes() const { return alone_->hanoi().sizes; }

  std::shared_ptr<const HanoiDomain> alone_;
  std::shared_ptr<const HanoiRanking> ranking_;
  std::uint32_t first_;
  std::set<Rank> goals_;
};

using SizeGroups = std::vector<std::shared_ptr<const SizeGroup>>;

// The largest disks, which have the most to gain, get the full groups.
SizeGroups groups_of(const Hanoi& hanoi, std::uint32_t sizes_each) {
  SizeGroups groups;
  std::shared_ptr<const HanoiDomain> alone;
  for (std::uint32_t end = hanoi.sizes; end > 0;) {
    const std::uint32_t sizes = std::min(end, sizes_each);
    if (!alone || sizes != sizes_each) {
      alone = std::make_shared<HanoiDomain>(rules_for_group(hanoi, sizes));
    }
    end -= sizes;
    groups.push_back(std::make_shared<SizeGroup>(alone, end, hanoi.goals));
  }
  return groups;
}

std::vector<Pattern> patterns_of(const SizeGroups& groups) {
  std::vector<Pattern> patterns;
  for (const auto& group : groups) {
    patterns.push_back({.identity = group->identity(),
                        .entries = group->abstraction().graph->size(),
                        .entry = Pattern::Entry::two_bytes,
                        .abstraction = [group] { return group->abstraction(); }});
  }
  return patterns;
}

class SizePatterns final : public Heuristic {
 public:
  SizePatterns(std::shared_ptr<const HanoiDomain> domain, std::uint32_t sizes_each,
               Runtime& runtime)
      : domain_(std::move(domain)),
        groups_(groups_of(domain_->hanoi(), sizes_each)),
        tables_(patterns_of(groups_), runtime) {}

  Estimate estimate(StateView state) const override {
    const bool sorted = domain_->hanoi().stacks_are_sorted();
    const Hanoi::Stacks stacks = sorted ? Hanoi::Stacks() : domain_->unpack(state);
    Estimate sum = 0;
    for (std::size_t index = 0; index < groups_.size(); ++index) {
      const SizeGroup& group = *groups_[index];
      const Rank rank = sorted ? group.rank_of(domain_->layout(), state) : group.rank_of(stacks);
      const Distance distance = tables_.entries<Distance>(index)[rank];
      if (distance == kUnreachable<Distance>) return kDeadEnd;
      sum += distance;
    }
    return sum;
  }

 private:
  std::shared_ptr<const HanoiDomain> domain_;
  SizeGroups groups_;
  PatternTables tables_;
};

}  // namespace

std::vector<HeuristicOffer> offer_heuristics(const std::shared_ptr<const HanoiDomain>& domain,
                                             std::size_t most_entries) {
  constexpr double kEffortPerPlacement = 100;
  const std::uint32_t sizes = domain->hanoi().sizes;
  const auto entries = [&](std::uint32_t each) {
    return std::ceil(1.0 * sizes / each) * std::pow(domain->arrangements().count(), each);
  };
  const auto offer = [&](const char* name, std::uint32_t each) {
    return HeuristicOffer{
        .name = name,
        .build =
            [=](Runtime& runtime) { return std::make_shared<SizePatterns>(domain, each, runtime); },
        .build_effort = static_cast<std::uint64_t>(kEffortPerPlacement * entries(each))};
  };
  std::uint32_t each = 1;
  while (each < std::min(sizes, HanoiRanking::kMostSizes) && entries(each + 1) <= most_entries)
    ++each;
  return {offer("misplaced", 1), offer("patterns", each)};
}

std::optional<std::string> find_stranded_size(const Hanoi& hanoi, Runtime& runtime) {
  std::uint32_t size = hanoi.sizes + 1;
  std::set<std::pair<Rank, std::vector<Rank>>> tried;
  for (const auto& group : groups_of(hanoi, 1)) {
    --size;
    const Rank start = group->rank_of(hanoi.start);
    const auto [graph, goals] = group->abstraction();
    if (!tried.emplace(start, goals).second) continue;
    Cost uncounted;
    for (RankedBfs bfs(*graph, goals, Direction::backward, runtime); !bfs.in_front(start);) {
      if (bfs.advance(uncounted) != 0) continue;
      return absl::StrCat("size ", size, " cannot reach its goal even with the pegs to itself");
    }
  }
  return std::nullopt;
}

}  // namespace geodesic
