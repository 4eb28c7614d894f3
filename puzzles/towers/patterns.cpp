#include "puzzles/towers/patterns.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "engine/heuristic/pattern_tables.h"
#include "puzzles/towers/ranking.h"

namespace geodesic {
namespace {

using Distance = std::uint16_t;

Towers rules_for_group(Towers towers, std::uint32_t sizes) {
  towers.sizes = sizes;
  towers.start.clear();
  towers.goals.clear();
  // A disk that is taken away may have kept two of one rainbow colour apart.
  if (!towers.stacks_are_sorted()) towers.rainbow = 0;
  return towers;
}

// Some sizes from `first` on. One more rank follows every goal, so that a table can be built from
// that alone.
class SizeGroup final : public RankGraph {
 public:
  SizeGroup(std::shared_ptr<const TowersDomain> alone, std::uint32_t first,
            const std::vector<Towers::Stacks>& goals)
      : alone_(std::move(alone)), ranking_(alone_), first_(first) {
    for (const Towers::Stacks& goal : goals) goals_.insert(rank_of(goal));
  }

  Rank past_goals() const { return ranking_.size(); }
  const std::set<Rank>& goals() const { return goals_; }

  Rank size() const override { return past_goals() + 1; }
  std::size_t most_neighbours() const override {
    return std::max(goals_.size(), alone_->towers().arcs.size() + 1);
  }

  Rank* expand(std::span<const Rank> ranks, Direction direction, Rank* out) const override {
    for (const Rank rank : ranks) {
      if (rank == past_goals()) {
        if (direction == Direction::backward) out = std::ranges::copy(goals_, out).out;
        continue;
      }
      if (direction == Direction::forward && goals_.contains(rank)) *out++ = past_goals();
      out = ranking_.expand({&rank, 1}, direction, out);
    }
    return out;
  }

  Rank rank_of(Towers::Stacks stacks) const {
    for (Towers::Stack& stack : stacks) {
      std::erase_if(stack, [&](Towers::Disk disk) {
        return disk.size < first_ || disk.size >= first_ + sizes();
      });
      for (Towers::Disk& disk : stack) disk.size -= first_;
    }
    return ranking_.rank(alone_->pack(stacks));
  }

  // Only for sorted stacks, where an arrangement does not depend on the other sizes.
  Rank rank_of(const Layout& whole, StateView state) const {
    return ranking_.rank_within(whole, state, first_);
  }

  std::string identity() const {
    const Towers& towers = alone_->towers();
    std::string text =
        absl::StrCat("towers ", sizes(), " sizes, ", towers.copies, " copies, ",
                     towers.colours.size(), " colours, ", towers.faces.size(), " faces, tolerance ",
                     towers.tolerance, ", rainbow ", towers.rainbow, ", pegs");
    for (const auto& [capacity, colours, faces] : towers.limits) {
      absl::StrAppend(&text, " ", capacity, "/", colours, "/", faces);
    }
    text += ", arcs";
    for (const auto& [from, to] : towers.arcs) absl::StrAppend(&text, " ", from, ">", to);
    return absl::StrCat(text, ", goals ", absl::StrJoin(goals_, " "));
  }

 private:
  std::uint32_t sizes() const { return alone_->towers().sizes; }

  std::shared_ptr<const TowersDomain> alone_;
  TowersRanking ranking_;
  std::uint32_t first_;
  std::set<Rank> goals_;
};

using SizeGroups = std::vector<std::shared_ptr<const SizeGroup>>;

// The largest disks, which have the most to gain, get the full groups.
SizeGroups groups_of(const Towers& towers, std::uint32_t sizes_each) {
  SizeGroups groups;
  std::shared_ptr<const TowersDomain> alone;
  for (std::uint32_t end = towers.sizes; end > 0;) {
    const std::uint32_t sizes = std::min(end, sizes_each);
    if (!alone || sizes != sizes_each) {
      alone = std::make_shared<TowersDomain>(rules_for_group(towers, sizes));
    }
    end -= sizes;
    groups.push_back(std::make_shared<SizeGroup>(alone, end, towers.goals));
  }
  return groups;
}

std::vector<Pattern> patterns_of(const SizeGroups& groups) {
  std::vector<Pattern> patterns;
  for (const auto& group : groups) {
    patterns.push_back({.identity = group->identity(),
                        .entries = group->size(),
                        .entry = Pattern::Entry::two_bytes,
                        .abstraction = [group] {
                          return Abstraction{group, group->past_goals()};
                        }});
  }
  return patterns;
}

class SizePatterns final : public Heuristic {
 public:
  SizePatterns(std::shared_ptr<const TowersDomain> domain, std::uint32_t sizes_each,
               Runtime& runtime)
      : domain_(std::move(domain)),
        groups_(groups_of(domain_->towers(), sizes_each)),
        tables_(patterns_of(groups_), runtime) {}

  Estimate estimate(StateView state) const override {
    const bool sorted = domain_->towers().stacks_are_sorted();
    const Towers::Stacks stacks = sorted ? Towers::Stacks() : domain_->unpack(state);
    Estimate sum = 0;
    for (std::size_t index = 0; index < groups_.size(); ++index) {
      const SizeGroup& group = *groups_[index];
      const Rank rank = sorted ? group.rank_of(domain_->layout(), state) : group.rank_of(stacks);
      const Distance distance = tables_.entries<Distance>(index)[rank];
      if (distance == kUnreachable<Distance>) return kDeadEnd;
      sum += distance - 1;
    }
    return sum;
  }

 private:
  std::shared_ptr<const TowersDomain> domain_;
  SizeGroups groups_;
  PatternTables tables_;
};

}  // namespace

std::vector<HeuristicOffer> offer_heuristics(const std::shared_ptr<const TowersDomain>& domain,
                                             std::size_t most_entries) {
  constexpr double kEffortPerPlacement = 100;
  const std::uint32_t sizes = domain->towers().sizes;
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
  while (each < std::min(sizes, TowersRanking::kMostSizes) && entries(each + 1) <= most_entries)
    ++each;
  return {offer("misplaced", 1), offer("patterns", each)};
}

std::optional<std::string> find_stranded_size(const Towers& towers, Runtime& runtime) {
  std::uint32_t size = towers.sizes + 1;
  std::set<std::pair<Rank, std::set<Rank>>> tried;
  for (const auto& group : groups_of(towers, 1)) {
    --size;
    std::vector<Rank> open{group->rank_of(towers.start)};
    if (!tried.emplace(open.front(), group->goals()).second) continue;
    std::vector<bool> seen(group->size());
    std::vector<Rank> next(group->most_neighbours());
    while (!open.empty() && !seen[group->past_goals()]) {
      runtime.poll();
      const Rank rank = open.back();
      open.pop_back();
      Rank* end = group->expand({&rank, 1}, Direction::forward, next.data());
      for (const Rank child : std::span(next.data(), end)) {
        if (!seen[child]) open.push_back(child);
        seen[child] = true;
      }
    }
    if (!seen[group->past_goals()]) {
      return absl::StrCat("size ", size, " cannot reach its goal even with the pegs to itself");
    }
  }
  return std::nullopt;
}

}  // namespace geodesic
