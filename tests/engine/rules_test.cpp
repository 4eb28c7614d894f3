// What the engine makes of rules alone, against a search over plain values.

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

#include "engine/breadth_first/hashed/hashed_sweep.h"
#include "engine/model/rule_domain.h"
#include "engine/patterns/projection.h"
#include "engine/plan/from_rules.h"
#include "engine/plan/methods.h"
#include "engine/plan/planner.h"

namespace geodesic {
namespace {

constexpr unsigned kRuleSeeds = 300;

struct RandomRules {
  explicit RandomRules(unsigned seed) : random(seed), ranges(2 + seed % 4) {
    for (std::uint32_t& range : ranges) range = 2 + random() % 3;
    for (auto count = 3 + random() % 12; count > 0; --count) {
      Rule rule;
      const std::size_t sure = random() % ranges.size();
      for (std::uint32_t at = 0; at < ranges.size(); ++at) {
        const std::uint32_t from = random() % ranges[at];
        const std::uint32_t to = (from + 1 + random() % (ranges[at] - 1)) % ranges[at];
        if (at == sure || random() % 6 == 0) {
          rule.changes.push_back({at, from, to});
        } else if (random() % 3 == 0) {
          rule.tests.push_back({at, Word{1} << from | Word{1} << to});
        }
      }
      rules.push_back(rule);
      if (seed % 3 == 0 || random() % 2 == 0) rules.push_back(reversed(rule));
    }
  }

  Valuation any_state() {
    Valuation values = ranges;
    for (std::uint32_t& value : values) value = random() % value;
    return values;
  }

  std::set<Valuation> after(const Valuation& values) const {
    std::set<Valuation> found;
    for (const Rule& rule : rules) {
      Valuation next = values;
      bool applies = true;
      for (const auto& [at, allowed] : rule.tests) applies &= (allowed >> values[at] & 1) != 0;
      for (const auto& [at, from, to] : rule.changes)
        applies &= std::exchange(next[at], to) == from;
      if (applies) found.insert(next);
    }
    return found;
  }

  // Of the states that pass `keeps`.
  std::map<Valuation, std::uint64_t> depths(std::vector<Valuation> queue,
                                            bool (*keeps)(const Valuation&) = nullptr) const {
    std::map<Valuation, std::uint64_t> found;
    for (const Valuation& origin : queue) found[origin] = 0;
    for (std::size_t at = 0; at < queue.size(); ++at) {
      for (const Valuation& next : after(queue[at])) {
        if (keeps != nullptr && !keeps(next)) continue;
        if (found.emplace(next, found[queue[at]] + 1).second) queue.push_back(next);
      }
    }
    return found;
  }

  std::mt19937 random;
  std::vector<std::uint32_t> ranges;
  std::vector<Rule> rules;
};

TEST(Rules, AreReversibleJustIfEveryMoveCanBeUndone) {
  Runtime runtime({.threads = 1});
  std::set<bool> seen;
  for (unsigned seed = 0; seed < kRuleSeeds; ++seed) {
    const RandomRules puzzle(seed);
    const Layout layout(puzzle.ranges);
    bool can_undo = true;
    const auto try_moves = [&](StateView state) {
      const Valuation values = layout.unpack(state);
      for (const Valuation& next : puzzle.after(values))
        can_undo &= puzzle.after(next).contains(values);
      return true;
    };
    combinations_passing(layout)(try_moves, runtime);
    ASSERT_EQ(domain_of_rules(layout, puzzle.rules)->reversible(), can_undo) << seed;
    seen.insert(can_undo);
  }
  EXPECT_EQ(seen.size(), 2);
}

TEST(Rules, AloneServeEveryMethod) {
  Runtime runtime({.threads = 2});
  for (unsigned seed = 0; seed < kRuleSeeds; ++seed) {
    RandomRules puzzle(seed);
    const Layout layout(puzzle.ranges);
    const Valuation start = puzzle.any_state();
    const Valuation goal = puzzle.any_state();
    const std::vector<Rule::Test> tests{{0, Word{1} << goal[0]}, {1, Word{1} << goal[1]}};
    Problem problem = seed % 2 == 0 ? problem_from_rules(layout, puzzle.rules, start, goal)
                                    : problem_from_rules(layout, puzzle.rules, start, tests);
    const auto rules = std::make_shared<const std::vector<Rule>>(puzzle.rules);
    problem.heuristics.push_back(offer_projections(
        projectable(layout, rules, allowed_values(layout, *problem.goal_tests)), seed % 50));
    std::optional<std::uint64_t> length;
    for (const auto& [values, depth] : puzzle.depths({start})) {
      const bool is_goal =
          seed % 2 == 0 ? values == goal : values[0] == goal[0] && values[1] == goal[1];
      if (is_goal) length = std::min(depth, length.value_or(depth));
    }
    for (const MethodEntry& entry : all_methods()) {
      if (!entry.objection({Verb::solve, problem, {}}).empty()) continue;
      const Outcome outcome = solve(problem, {.method = entry.method}, runtime);
      ASSERT_EQ(outcome.status, length ? Status::solved : Status::unsolvable) << seed << entry.name;
      ASSERT_EQ(outcome.length, length.value_or(0)) << seed << entry.name;
    }
  }
}

TEST(Rules, ThatDoNotFitTheLayoutAreRefused) {
  const Layout layout(2, 3);
  for (const Rule& rule : std::vector<Rule>{{{}, {}},
                                            {{}, {{2, 0, 1}}},
                                            {{}, {{0, 1, 1}}},
                                            {{}, {{0, 0, 3}}},
                                            {{{0, 1}}, {{0, 0, 1}}}}) {
    EXPECT_THROW(domain_of_rules(layout, {rule}), InputError);
  }
  EXPECT_THROW(domain_of_rules(Layout(1, 65), {}), InputError);
  EXPECT_THROW(problem_from_rules(layout, {}, {0, 3}, Valuation{0, 0}), InputError);
  EXPECT_THROW(problem_from_rules(layout, {}, {0, 0}, Valuation{0}), InputError);
}

TEST(Traversal, TakesSeveralOriginsAndAFilterAndShowsEachLayer) {
  Runtime runtime({.threads = 1});
  const auto keeps = +[](const Valuation& values) { return values[0] + values[1] != 2; };
  for (unsigned seed = 0; seed < kRuleSeeds; ++seed) {
    RandomRules puzzle(seed);
    const Layout layout(puzzle.ranges);
    const std::set<Valuation> origins{puzzle.any_state(), puzzle.any_state(), puzzle.any_state()};
    const auto list = [&](const StateVisitor& visit, Runtime&) {
      for (const Valuation& origin : origins) visit(layout.pack(origin));
    };
    const auto filter = [&](StateView state, std::uint64_t, int) {
      return keeps(layout.unpack(state));
    };
    const auto domain = domain_of_rules(layout, puzzle.rules);
    Cost cost;
    Layers layers = traverse(*domain, {.origins = list, .filter = filter}, runtime, cost);
    std::map<Valuation, std::uint64_t> depths;
    do {
      layers.sweep->visit_front([&](StateView state) {
        EXPECT_TRUE(depths.emplace(layout.unpack(state), layers.depth).second);
      });
    } while (layers.advance());
    ASSERT_EQ(depths, puzzle.depths({origins.begin(), origins.end()}, keeps)) << seed;
  }
}

}  // namespace
}  // namespace geodesic
