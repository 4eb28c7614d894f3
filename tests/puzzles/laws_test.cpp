// What every family must obey, and every method on every family.

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

#include "engine/model/rule_domain.h"
#include "engine/patterns/projection.h"
#include "engine/plan/from_rules.h"
#include "engine/plan/methods.h"
#include "engine/plan/planner.h"
#include "tests/puzzles/samples.h"
#include "tests/puzzles/shorthand.h"
#include "tests/puzzles/temporary_work.h"

namespace geodesic {
namespace {

constexpr unsigned kSeeds = 60;
constexpr int kThreadCounts[] = {1, 2, 5};
constexpr Family kAllFamilies[] = {kFamilies[0],
                                   kFamilies[1],
                                   kFamilies[2],
                                   {"hanoi_variants", hanoi_variant},
                                   {"token_variants", token_variant}};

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

  // A few of the positions that the start reaches, and many of the others where they are known.
  std::vector<Position> some_positions() const {
    std::vector<Position> positions;
    std::size_t index = 0;
    for (const auto& [position, depth] : census.depths) {
      if (index++ % (census.depths.size() / 8 + 1) == 0) positions.push_back(position);
    }
    for (const Position& position : sample.positions) {
      if (index++ % (sample.positions.size() / 100 + 1) == 0) positions.push_back(position);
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
    ASSERT_EQ(referee->at_goal(), one.sample.is_goal(position));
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
void check_heuristic(const Case& one, const Heuristic& heuristic) {
  ASSERT_EQ(heuristic.estimate(one.pack(one.sample.goal)), 0);
  for (const Position& goal : one.sample.further_goals)
    ASSERT_EQ(heuristic.estimate(one.pack(goal)), 0);
  if (one.census.length) {
    ASSERT_LE(heuristic.estimate(one.problem.start), *one.census.length);
    if (one.sample.positions.empty()) {
      ASSERT_EQ(heuristic.estimate(one.problem.start) == 0, *one.census.length == 0);
    }
  }
  for (const Position& position : one.some_positions()) {
    const State parent = one.pack(position);
    const Estimate estimate = heuristic.estimate(parent);
    for (const State& child : one.domain().neighbours(parent, Direction::forward)) {
      ASSERT_EQ(heuristic.after(parent, estimate, child), heuristic.estimate(child));
      ASSERT_LE(estimate, heuristic.estimate(child) + 1);
    }
  }
}

// Whether the method can search the case, and quickly.
bool suits(const Case& one, Method method) {
  const Problem& problem = one.problem;
  if (method != Method::disk && !entry_of(method).objection({Verb::solve, problem, {}}).empty())
    return false;
  if (method == Method::anytime) return one.census.length.value_or(99) <= 12;
  if (method == Method::idastar) return one.census.length.value_or(one.census.layers.size()) <= 9;
  if (method == Method::dense) return !problem.ranking || one.domain().state_bound() <= 1e6;
  if (method != Method::symbolic && method != Method::stubborn) return true;
  return !one.sample.positions.empty() || (one.census.complete && problem.rules().size() <= 300);
}

// The moves of the rules, by their definition.
std::multiset<Position> by_rules(const Case& one, const Factoring& factoring,
                                 const Position& position) {
  std::multiset<Position> found;
  const Valuation values = factoring.encode(one.pack(position)).value();
  for (const Rule& rule : factoring.rules) {
    if (values[rule.changes.front().variable] != rule.changes.front().from) continue;
    bool applies = true;
    Valuation after = values;
    for (const Rule::Test& test : rule.tests) applies &= test.passes(values[test.variable]);
    for (const auto& [variable, from, to] : rule.changes)
      applies &= std::exchange(after[variable], to) == from;
    if (applies) found.insert(one.domain().layout().unpack(factoring.decode(after)));
  }
  return found;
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
  EXPECT_EQ(kinds.size(), GetParam().make(0).positions.empty() ? 4 : 2);
}

TEST_P(Laws, DomainFollowsThePlainRules) {
  for_each_case([](const Case& one) {
    ASSERT_EQ(one.problem.start, one.pack(one.sample.start));
    ASSERT_TRUE(one.problem.reaches_goal_at(one.pack(one.sample.goal)));
    ASSERT_GE(one.domain().state_bound(), one.census.depths.size());
    for (const Position& position : one.some_positions()) {
      check_moves_against_plain_rules(one, position);
      ASSERT_EQ(one.problem.reaches_goal_at(one.pack(position)), one.sample.is_goal(position));
      if (!one.problem.goal_tests) continue;
      ASSERT_EQ((Rule{*one.problem.goal_tests, {}}.applies_to(position)),
                one.sample.is_goal(position));
    }
    check_batch_equals_single_states(one);
  });
}

TEST_P(Laws, ListedGoalsAreAllTheGoals) {
  Runtime runtime({.threads = 1});
  for_each_case([&](const Case& one) {
    std::multiset<Position> listed;
    const auto keep = [&](StateView state) {
      return listed.insert(one.domain().layout().unpack(state)) != listed.end();
    };
    one.problem.goal ? void(keep(*one.problem.goal)) : one.problem.list_goals(keep, runtime);
    std::multiset<Position> goals(one.sample.further_goals.begin(), one.sample.further_goals.end());
    goals.insert(one.sample.goal);
    ASSERT_EQ(listed, goals);
  });
}

TEST_P(Laws, SharesOfAListingMakeTheWhole) {
  Runtime runtime({.threads = 1});
  for_each_case([&](const Case& one) {
    if (!one.problem.facts().list_share || one.domain().state_bound() > 1e5) return;
    std::multiset<State> whole, shares;
    const auto keep_in = [](std::multiset<State>& states) {
      return [&states](StateView state) { return states.insert(to_state(state)), true; };
    };
    one.problem.list_states(keep_in(whole), runtime);
    for (std::size_t share = 0; share < 3; ++share)
      one.problem.facts().list_share({share, 3})(keep_in(shares), runtime);
    ASSERT_EQ(shares, whole);
  });
}

TEST_P(Laws, KernelsMakeExactlyTheMovesOfTheRules) {
  Runtime runtime({.threads = 1});
  unsigned skipped = 0;
  for_each_case([&](const Case& one) {
    const Problem& problem = one.problem;
    skipped += problem.rules || problem.factoring ? 0 : 1;
    if (!problem.rules && !problem.factoring) return;
    const Factoring forward = problem.rules ? factoring_of(one.domain().layout(), problem.rules())
                                            : problem.factoring(runtime).value();
    Factoring backward = forward;
    if (!one.domain().reversible()) {
      for (Rule& rule : backward.rules) rule = reversed(rule);
    }
    for (const Position& position : one.some_positions()) {
      ASSERT_EQ(by_rules(one, forward, position), one.neighbours(position, Direction::forward));
      ASSERT_EQ(by_rules(one, backward, position), one.neighbours(position, Direction::backward));
    }
  });
  EXPECT_LT(skipped, kSeeds / 3);
}

TEST_P(Laws, RulesAloneGiveTheSameAnswer) {
  Runtime runtime({.threads = 1});
  unsigned solved = 0;
  for_each_case([&](const Case& one) {
    if (!one.problem.rules || !one.problem.goal || !one.census.complete) return;
    const Layout& layout = one.domain().layout();
    Problem derived =
        problem_from_rules(layout, one.problem.rules(), one.sample.start, one.sample.goal);
    ASSERT_EQ(explore(derived, {.method = Method::bfs}, runtime).layers, one.census.layers);
    const auto rules = std::make_shared<const std::vector<Rule>>(derived.rules());
    derived.heuristics = {offer_projections(
        projectable(layout, rules, allowed_values(layout, *derived.goal_tests)), 2000)};
    const Outcome outcome = solve(derived, {.method = Method::astar}, runtime);
    ASSERT_EQ(outcome.status, one.census.length ? Status::solved : Status::unsolvable);
    ASSERT_EQ(outcome.length, one.census.length.value_or(0));
    ++solved;
  });
  EXPECT_GT(solved, kSeeds / 4);
}

TEST_P(Laws, BackwardMirrorsForward) {
  for_each_case([](const Case& one) {
    check_backward_moves(one, one.sample.goal);
    for (const Position& position : one.sample.positions.empty()
                                        ? std::vector<Position>{one.sample.start}
                                        : one.some_positions()) {
      check_backward_moves(one, position);
    }
  });
}

TEST_P(Laws, SymmetriesKeepTheMovesAndTheStart) {
  Runtime runtime({.threads = 1});
  for_each_case([&](const Case& one) {
    for (const Relabelling& symmetry :
         checked_symmetries(one.problem, {&one.problem.start, 1}, runtime)) {
      const auto image = [&](const Position& position) {
        Position moved = position;
        for (std::uint32_t at = 0; at < moved.size(); ++at)
          moved[symmetry.variable(at)] = symmetry.value(position[at]);
        return moved;
      };
      for (const auto& [position, depth] : one.census.depths) {
        if (depth > 2) continue;
        std::multiset<Position> images;
        for (const Step& step : one.sample.steps_from(position)) images.insert(image(step.after));
        ASSERT_EQ(images, one.neighbours(image(position), Direction::forward));
      }
    }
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
      if (offer.name.ends_with("patterns") && one.domain().state_bound() > 1e6) continue;
      check_heuristic(one, *offer.build(runtime));
    }
    if (one.problem.why_unsolvable && one.census.length) {
      ASSERT_EQ(one.problem.why_unsolvable(runtime), std::nullopt);
    }
  });
}

TEST_P(Laws, EveryMethodAgreesWithPlainSearchOnAnyThreads) {
  std::map<std::string, unsigned> tried;
  for_each_case([&](const Case& one) {
    for (const MethodEntry& entry : all_methods()) {
      SCOPED_TRACE(entry.name);
      if (!suits(one, entry.method)) continue;
      ++tried[entry.name];
      std::vector<std::vector<Move>> solutions;
      for (const int threads : kThreadCounts) {
        if (entry.method == Method::disk && threads != 2)
          continue;  // a new folder waits for the disk
        solutions.push_back(solve_and_check(one, entry.method, threads));
        ASSERT_TRUE(entry.method == Method::automatic || solutions.back() == solutions.front());
        if (entry.has(MethodEntry::explores) && one.census.complete)
          explore_and_check(one, entry.method, threads);
      }
    }
  });
  const bool slides = std::string(GetParam().name).starts_with("token");
  for (const MethodEntry& entry : all_methods()) {
    EXPECT_GE(tried[entry.name], entry.method != Method::anytime ? kSeeds / 4
                                 : slides                        ? 3
                                                                 : 0)
        << entry.name;
  }
}

INSTANTIATE_TEST_SUITE_P(Families, Laws, testing::ValuesIn(kAllFamilies),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace geodesic
