// What every family must obey, and every method on every family.

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

#include "engine/search/search.h"
#include "tests/puzzles/samples.h"
#include "tests/puzzles/shorthand.h"
#include "tests/puzzles/temporary_work.h"

namespace geodesic {
namespace {

constexpr unsigned kSeeds = 60;
constexpr int kThreadCounts[] = {1, 2, 5};

struct MethodUnderTest {
  Method method;
  bool explores;
  std::uint64_t deepest = UINT64_MAX;  // past this, it takes too long
};
constexpr MethodUnderTest kMethods[] = {
    {Method::automatic, true},   {Method::bfs, true},       {Method::bidirectional, false},
    {Method::idastar, false, 9}, {Method::dense, true},     {Method::astar, false},
    {Method::symbolic, true},    {Method::stubborn, false}, {Method::disk, true},
};

struct Case {
  Sample sample;
  Census census;
  Problem problem;

  const Domain& domain() const { return *problem.domain; }
  State pack(const Position& position) const { return domain().layout().pack(position); }

  std::multiset<Position> neighbours(const Position& position, Direction direction) const {
    std::multiset<Position> found;
    for (const State& state : domain().neighbours(pack(position), direction)) {
      const Position next = domain().layout().unpack(state);
      EXPECT_EQ(pack(next), state) << "stray bits";
      found.insert(next);
    }
    return found;
  }

  // A few of the positions that the start reaches, evenly spread.
  std::vector<Position> some_positions() const {
    std::vector<Position> positions;
    std::size_t index = 0;
    for (const auto& [position, depth] : census.depths) {
      if (index++ % (census.depths.size() / 8 + 1) == 0) positions.push_back(position);
    }
    return positions;
  }
};

class Laws : public testing::TestWithParam<Family> {
 protected:
  static void for_each_case(const std::function<void(const Case&)>& check) {
    for (unsigned seed = 0; seed < kSeeds && !HasFailure(); ++seed) {
      SCOPED_TRACE("seed " + std::to_string(seed));
      Case one{GetParam().make(seed), {}, {}};
      one.census = plain_search(one.sample);
      one.problem = one.sample.puzzle->problem();
      check(one);
    }
  }
};

void check_moves_against_plain_rules(const Case& one, const Position& position) {
  std::multiset<Position> expected;
  for (const Step& step : one.sample.steps_from(position)) {
    expected.insert(step.after);
    ASSERT_EQ(one.sample.puzzle->move_between(one.pack(position), one.pack(step.after)), step.move);
  }
  ASSERT_EQ(one.neighbours(position, Direction::forward), expected);
}

void check_backward_moves(const Case& one, const Position& position) {
  const auto forward = one.neighbours(position, Direction::forward);
  const auto backward = one.neighbours(position, Direction::backward);
  for (const Position& after : forward) {
    ASSERT_EQ(one.neighbours(after, Direction::backward).count(position), 1);
  }
  for (const Position& before : backward) {
    ASSERT_EQ(one.neighbours(before, Direction::forward).count(position), 1);
  }
}

void check_batch_equals_single_states(const Case& one) {
  std::vector<Word> batch;
  std::vector<Word> expected;
  for (const Position& position : one.some_positions()) {
    const State state = one.pack(position);
    batch.insert(batch.end(), state.begin(), state.end());
    for (const State& child : one.domain().neighbours(state, Direction::forward)) {
      expected.insert(expected.end(), child.begin(), child.end());
    }
  }
  std::vector<Word> found;
  Children children(one.domain().words(), [&](std::span<Word> states) {
    found.insert(found.end(), states.begin(), states.end());
  });
  one.domain().expand(batch, Direction::forward, children);
  children.flush();
  ASSERT_EQ(found, expected);
}

// Along a random walk, the referee refuses every move that the plain rules lack.
void check_referee(const Case& one) {
  std::mt19937 random(1);
  const auto referee = one.sample.puzzle->referee();
  Position position = one.sample.start;
  for (int turn = 0; turn < 6; ++turn) {
    ASSERT_EQ(referee->at_goal(), position == one.sample.goal);
    const std::vector<Step> steps = one.sample.steps_from(position);
    std::set<std::pair<std::string, std::string>> legal;
    for (const Step& step : steps) legal.emplace(step.move.from, step.move.to);
    for (const std::string& from : one.sample.places) {
      ASSERT_TRUE(referee->play({from, "nowhere", ""}) && referee->play({"nowhere", from, ""}));
      for (const std::string& to : one.sample.places) {
        if (legal.contains({from, to})) continue;
        ASSERT_TRUE(referee->play({from, to, ""})) << from << " to " << to;
      }
    }
    if (steps.empty()) return;
    const Step& step = steps[random() % steps.size()];
    ASSERT_TRUE(referee->play({step.move.from, step.move.to, "another"}));
    ASSERT_FALSE(referee->play({step.move.from, step.move.to, turn % 2 ? step.move.piece : ""}));
    position = step.after;
  }
}

// Zero at the goal and never falling by more than one in a move: so never too high.
void check_heuristic(const Case& one, const Heuristic& heuristic, bool consistent) {
  ASSERT_EQ(heuristic.estimate(one.pack(one.sample.goal)), 0);
  if (one.census.length) {
    ASSERT_LE(heuristic.estimate(one.problem.start), *one.census.length);
    ASSERT_EQ(heuristic.estimate(one.problem.start) == 0, *one.census.length == 0);
  }
  for (const Position& position : one.some_positions()) {
    const State parent = one.pack(position);
    const Estimate estimate = heuristic.estimate(parent);
    for (const State& child : one.domain().neighbours(parent, Direction::forward)) {
      ASSERT_EQ(heuristic.after(parent, estimate, child), heuristic.estimate(child));
      ASSERT_TRUE(!consistent || estimate <= heuristic.estimate(child) + 1);
    }
  }
}

bool suits(const Case& one, Method method) {
  const auto& rules = one.problem.rules;
  if (method == Method::dense && rules) return one.domain().words() == 1;
  if (method == Method::dense) return one.problem.ranking && one.domain().state_bound() <= 1e6;
  if (method != Method::symbolic && method != Method::stubborn) return true;
  return rules && one.census.complete && rules().size() <= 300;
}

// disk_test.cpp holds `disk` to the same rules with sizes that make it spill.
Request request_for(Method method, std::optional<TemporaryWork>& work) {
  if (method != Method::disk) return {.method = method};
  return {.method = method, .work_folder = &work.emplace().folder()};
}

std::vector<Move> solve_and_check(const Case& one, Method method, int threads) {
  Runtime runtime({.threads = threads});
  std::optional<TemporaryWork> work;
  const Solution solution = one.sample.puzzle->solve(request_for(method, work), runtime);
  EXPECT_EQ(solution.outcome.status, one.census.length ? Status::solved : Status::unsolvable);
  std::vector<Move> moves = moves_of(solution);
  if (one.census.length) {
    EXPECT_TRUE(solution.outcome.optimal);
    EXPECT_EQ(solution.outcome.length, *one.census.length);
    EXPECT_EQ(moves.size(), *one.census.length);
  }
  return moves;
}

void explore_and_check(const Case& one, Method method, int threads) {
  Runtime runtime({.threads = threads});
  std::optional<TemporaryWork> work;
  const Outcome outcome = explore(one.problem, request_for(method, work), runtime);
  ASSERT_EQ(outcome.status, Status::complete);
  ASSERT_EQ(outcome.layers, one.census.layers);
  ASSERT_EQ(outcome.states, one.census.depths.size());
  ASSERT_EQ(outcome.radius, one.census.layers.size() - 1);
  ASSERT_FALSE(outcome.farthest.empty());
  for (const State& state : outcome.farthest) {
    ASSERT_EQ(outcome.radius, one.census.depths.at(one.domain().layout().unpack(state)));
  }
}

TEST_P(Laws, SamplesAreOfEveryKind) {
  std::set<std::pair<bool, bool>> kinds;
  for_each_case([&](const Case& one) {
    ASSERT_TRUE(one.census.complete || one.census.length);
    kinds.emplace(one.domain().words() > 1, one.census.length.has_value());
  });
  EXPECT_EQ(kinds.size(), 4);
}

TEST_P(Laws, DomainFollowsThePlainRules) {
  for_each_case([](const Case& one) {
    ASSERT_EQ(one.problem.start, one.pack(one.sample.start));
    ASSERT_EQ(one.problem.goal, one.pack(one.sample.goal));
    ASSERT_GE(one.domain().state_bound(), one.census.depths.size());
    for (const Position& position : one.some_positions()) {
      check_moves_against_plain_rules(one, position);
    }
    check_batch_equals_single_states(one);
  });
}

TEST_P(Laws, RulesGiveExactlyTheMoves) {
  for_each_case([](const Case& one) {
    if (!one.problem.rules) return;
    const std::vector<Rule> rules = one.problem.rules();
    for (const Position& position : one.some_positions()) {
      std::multiset<Position> found;
      for (const Rule& rule : rules) {
        bool applies = true;
        Position after = position;
        for (const Rule::Test& test : rule.tests) applies &= test.passes(position[test.variable]);
        for (const auto& [variable, from, to] : rule.changes) {
          applies &= std::exchange(after[variable], to) == from;
        }
        if (applies) found.insert(after);
      }
      ASSERT_EQ(found, one.neighbours(position, Direction::forward));
    }
  });
}

TEST_P(Laws, BackwardMirrorsForward) {
  for_each_case([](const Case& one) {
    check_backward_moves(one, one.sample.start);
    check_backward_moves(one, one.sample.goal);
  });
}

TEST_P(Laws, ReversibleMeansEveryMoveCanBeUndone) {
  for_each_case([](const Case& one) {
    if (!one.domain().reversible()) return;
    for (const Position& position : one.some_positions()) {
      ASSERT_EQ(one.neighbours(position, Direction::forward),
                one.neighbours(position, Direction::backward));
    }
  });
}

TEST_P(Laws, RefereeFollowsThePlainRules) { for_each_case(check_referee); }

TEST_P(Laws, HeuristicsAndProofsAreSound) {
  Runtime runtime({.threads = 1});
  for_each_case([&](const Case& one) {
    ASSERT_FALSE(one.problem.heuristics.empty());
    for (const HeuristicOffer& offer : one.problem.heuristics) {
      // Large tables take seconds; patterns_test.cpp tries large puzzles with small ones.
      if (offer.name == "patterns" && one.domain().state_bound() > 1e6) continue;
      // An entry of the tiles' tables is the least over the blank's places, so it may fall further.
      const bool consistent = offer.name != "patterns" || !offer.build_tree;
      check_heuristic(one, *offer.build(runtime), consistent);
    }
    if (one.problem.why_unsolvable && one.census.length) {
      ASSERT_EQ(one.problem.why_unsolvable(runtime), std::nullopt);
    }
  });
}

TEST_P(Laws, EveryMethodAgreesWithPlainSearchOnAnyThreads) {
  for_each_case([](const Case& one) {
    for (const auto& [method, explores, deepest] : kMethods) {
      SCOPED_TRACE(std::string(name_of(method)));
      if (one.census.length.value_or(one.census.layers.size()) > deepest) continue;
      if (!suits(one, method)) continue;
      std::vector<std::vector<Move>> solutions;
      for (const int threads : kThreadCounts) {
        if (method == Method::disk && threads != 2) continue;  // a new folder waits for the disk
        solutions.push_back(solve_and_check(one, method, threads));
        ASSERT_EQ(solutions.back(), solutions.front());
        if (explores && one.census.complete) explore_and_check(one, method, threads);
      }
    }
  });
}

INSTANTIATE_TEST_SUITE_P(Families, Laws, testing::ValuesIn(kFamilies),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace geodesic
