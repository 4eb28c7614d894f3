#include <gtest/gtest.h>

#include <map>
#include <random>

#include "engine/model/errors.h"
#include "engine/plan/planner.h"
#include "engine/symmetry/symmetry.h"

// The built-in puzzles mostly give all their variables one range. A library's user need not.

namespace geodesic {
namespace {

using Tuple = std::vector<std::uint32_t>;

std::vector<Tuple> successors(const Tuple& state, const std::vector<Rule>& rules) {
  std::vector<Tuple> found;
  for (const Rule& rule : rules) {
    if (!rule.applies_to(state)) continue;
    Tuple& next = found.emplace_back(state);
    for (const Rule::Change& change : rule.changes) next[change.variable] = change.to;
  }
  return found;
}

class MixedDomain final : public Domain {
 public:
  MixedDomain(const Tuple& ranges, std::vector<Rule> rules)
      : layout_(ranges), forward_(std::move(rules)) {
    for (const Rule& rule : forward_) backward_.push_back(reversed(rule));
  }

  const Layout& layout() const override { return layout_; }
  bool reversible() const override { return false; }
  double state_bound() const override { return layout_.combinations(); }

  void expand(StateBatch states, Direction direction, Children& children) const override {
    const std::vector<Rule>& rules = direction == Direction::forward ? forward_ : backward_;
    for_each_state(states, words(), [&](StateView state) {
      for (const Tuple& next : successors(layout_.unpack(state), rules)) {
        children.add(layout_.pack(next));
      }
    });
  }

 private:
  Layout layout_;
  std::vector<Rule> forward_, backward_;
};

std::uint32_t swapped(std::uint32_t value) { return value == 2 || value == 3 ? 5 - value : value; }

// Swapping the values 2 and 3 maps these rules to each other.
std::vector<Rule> random_rules(const Tuple& ranges, std::mt19937& random) {
  const auto below = [&](std::size_t end) { return static_cast<std::uint32_t>(random() % end); };
  std::vector<Rule> rules;
  for (std::size_t count = 0; count < 8 * ranges.size(); ++count) {
    const std::uint32_t changed = below(ranges.size());
    const std::uint32_t tested = (changed + 1 + below(ranges.size() - 1)) % ranges.size();
    const std::uint32_t from = below(ranges[changed]);
    const std::uint32_t to = (from + 1 + below(ranges[changed] - 1)) % ranges[changed];
    const std::uint32_t needed = below(2) * below(ranges[tested]);
    rules.push_back({{{tested, Word{1} << needed}}, {{changed, from, to}}});
    rules.push_back(
        {{{tested, Word{1} << swapped(needed)}}, {{changed, swapped(from), swapped(to)}}});
  }
  return rules;
}

std::map<Tuple, std::size_t> distances_from(const Tuple& start, const std::vector<Rule>& rules) {
  std::map<Tuple, std::size_t> distances{{start, 0}};
  std::vector<Tuple> queue{start};
  for (std::size_t at = 0; at < queue.size(); ++at) {
    const std::size_t distance = distances[queue[at]] + 1;
    for (const Tuple& next : successors(queue[at], rules)) {
      if (distances.emplace(next, distance).second) queue.push_back(next);
    }
  }
  return distances;
}

Problem problem_with(const Tuple& ranges, const std::vector<Rule>& rules, const Tuple& goal,
                     const Relabelling& symmetry) {
  const auto domain = std::make_shared<MixedDomain>(ranges, rules);
  Problem problem{domain, State(domain->words()), domain->layout().pack(goal)};
  problem.rules = [rules] { return rules; };
  problem.symmetries = [symmetry](std::span<const State>, Runtime&) {
    return std::vector{symmetry};
  };
  return problem;
}

Relabelling swap_for(const Tuple& ranges) {
  Relabelling swap;
  for (std::uint32_t value = 0; value < std::ranges::max(ranges); ++value) {
    swap.values.push_back(swapped(value));
  }
  return swap;
}

Tuple random_ranges(std::size_t count, std::mt19937& random) {
  Tuple ranges(count);
  for (std::uint32_t& range : ranges) range = Tuple{2, 2, 4, 4, 5, 9}[random() % 6];
  ranges[random() % count] = 4;
  return ranges;
}

TEST(MixedRanges, EveryMethodAgreesWithPlainSearch) {
  using enum Method;
  for (unsigned seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const Tuple ranges = random_ranges(3 + seed % 3, random);
    const std::vector<Rule> rules = random_rules(ranges, random);
    Tuple goal(ranges.size());
    for (std::uint32_t& value : goal) value = random() % 2;
    const Problem problem = problem_with(ranges, rules, goal, swap_for(ranges));

    const auto distances = distances_from(Tuple(ranges.size()), rules);
    const auto found = distances.find(goal);
    for (const Method method : {bfs, bidirectional, dense, symbolic, stubborn, astar}) {
      SCOPED_TRACE(name_of(method));
      Runtime runtime({.threads = 2});
      const Outcome outcome = solve(problem, {.method = method}, runtime);
      ASSERT_EQ(outcome.status, found == distances.end() ? Status::unsolvable : Status::solved);
      if (found != distances.end()) {
        EXPECT_EQ(outcome.length, found->second);
      }
    }
    for (const Method method : {bfs, dense, symbolic}) {
      Runtime runtime({.threads = 2});
      EXPECT_EQ(explore(problem, {.method = method}, runtime).states, distances.size());
    }
  }
}

TEST(MixedRanges, TheLeastOfAnOrbitStandsForIt) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937 random(seed);
    const Tuple ranges = random_ranges(2 + random() % 60, random);
    const Layout layout(ranges);
    Tuple state, image;
    for (const std::uint32_t range : ranges) {
      image.push_back(swapped(state.emplace_back(random() % range)));
    }
    const Symmetry symmetry(layout, std::vector{swap_for(ranges)});
    State packed = layout.pack(state);
    EXPECT_EQ(symmetry.orbit_size(packed), state == image ? 1 : 2) << seed;
    symmetry.canonicalize(packed);
    const State other = layout.pack(image);
    EXPECT_EQ(packed, state_less(other, layout.pack(state)) ? other : layout.pack(state)) << seed;
  }
}

TEST(MixedRanges, ASymmetryThatDoesNotFitIsRefused) {
  const std::vector<Relabelling> slips{{{}, {0, 1, 2}},    {{}, {0, 1, 3, 3}}, {{}, {0, 1, 2, 4}},
                                       {{}, {0, 2, 1, 3}}, {{}, {1, 0, 2, 3}}, {{1, 0, 2}, {}},
                                       {{0, 1}, {}},       {{2, 1, 0}, {}}};
  const auto status_under = [](const Relabelling& symmetry) {
    Runtime runtime({.threads = 1});
    return solve(problem_with({4, 2, 4}, {}, {1, 0, 0}, symmetry), {}, runtime).status;
  };
  for (const Relabelling& slip : slips) EXPECT_THROW(status_under(slip), InputError);
  EXPECT_EQ(status_under({{}, {0, 1, 3, 2}}), Status::unsolvable);
}

}  // namespace
}  // namespace geodesic
