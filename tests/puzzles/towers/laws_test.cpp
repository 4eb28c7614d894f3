// Random combinations of the keys of Hanoi's variants, held to plain rules over every position.

#include <gtest/gtest.h>

#include <map>
#include <nlohmann/json.hpp>
#include <random>

#include "engine/search/search.h"
#include "puzzles/config/toml.h"
#include "puzzles/config/write.h"
#include "puzzles/load.h"
#include "puzzles/render/scene.h"
#include "puzzles/towers/config.h"
#include "puzzles/towers/patterns.h"
#include "tests/puzzles/towers/plain_towers.h"

namespace geodesic {
namespace {

constexpr unsigned kTowerSeeds = 60;

using Position = PlainTowers::Position;
using States = std::multiset<State>;

struct TowerCase {
  explicit TowerCase(unsigned seed)
      : plain(seed),
        puzzle(parse_puzzle(plain.config(), "random.toml").puzzle),
        problem(puzzle->problem()) {
    Runtime runtime({.threads = 1});
    std::map<std::string, State> listed;
    const auto keep = [&](StateView state) {
      EXPECT_TRUE(listed.emplace(puzzle->describe(state).dump(), to_state(state)).second);
      return true;
    };
    problem.list_states(keep, runtime);
    EXPECT_EQ(listed.size(), plain.positions.size()) << plain.config();
    for (const Position& position : plain.positions) {
      states[position] = listed.at(plain.json_of(position));
    }
    for (const auto& [position, state] : states) {
      if (plain.is_goal(position)) goals.insert(state);
      after[state];
      before[state];
      for (const auto& step : plain.steps_from(position)) {
        after[state].insert(states.at(step.after));
        before[states.at(step.after)].insert(state);
      }
    }
    std::set<State> seen{states.at(plain.start)};
    for (std::vector<State> layer(seen.begin(), seen.end()); !layer.empty();) {
      layers.push_back(layer.size());
      for (const State& state : std::exchange(layer, {})) {
        if (!length && goals.contains(state)) length = layers.size() - 1;
        for (const State& child : after[state]) {
          if (seen.insert(child).second) layer.push_back(child);
        }
      }
    }
  }

  PlainTowers plain;
  std::unique_ptr<Puzzle> puzzle;
  Problem problem;

  // By the plain rules.
  std::map<Position, State> states;
  std::map<State, States> after, before;
  States goals;
  std::vector<std::uint64_t> layers;
  std::optional<std::size_t> length;
};

void for_each_case(const std::function<void(const TowerCase&)>& check) {
  static const std::vector<TowerCase> cases = [] {
    std::vector<TowerCase> made;
    made.reserve(kTowerSeeds);
    for (unsigned seed = 0; seed < kTowerSeeds; ++seed) made.emplace_back(seed);
    return made;
  }();
  for (const TowerCase& one : cases) {
    SCOPED_TRACE(one.plain.config());
    check(one);
    if (testing::Test::HasFailure()) return;
  }
}

States neighbours(const Problem& problem, const State& state, Direction direction) {
  const std::vector<State> found = problem.domain->neighbours(state, direction);
  return {found.begin(), found.end()};
}

States by_rules(const Factoring& factoring, const State& state) {
  States found;
  const Valuation values = factoring.encode(state).value();
  for (const Rule& rule : factoring.rules) {
    const Rule::Change first = rule.changes.front();
    if (values[first.variable] != first.from || !rule.applies_to(values)) continue;
    Valuation next = values;
    for (const Rule::Change change : rule.changes) next[change.variable] = change.to;
    found.insert(factoring.decode(next));
  }
  return found;
}

TEST(TowerLaws, SamplesAreOfEveryKind) {
  std::set<std::tuple<bool, bool, bool>> kinds;
  int factored = 0;
  for_each_case([&](const TowerCase& one) {
    kinds.emplace(one.length.has_value(), one.goals.size() > 1, one.problem.domain->reversible());
    factored += one.problem.factoring ? 1 : 0;
  });
  EXPECT_GE(kinds.size(), 7);
  EXPECT_GT(factored, 0);
}

TEST(TowerLaws, DomainAndGoalsFollowThePlainRules) {
  for_each_case([](const TowerCase& one) {
    const Problem& problem = one.problem;
    ASSERT_EQ(problem.start, one.states.at(one.plain.start));
    ASSERT_GE(problem.domain->state_bound(), one.states.size());
    ASSERT_TRUE(!problem.domain->reversible() || one.after == one.before);
    for (const auto& [state, after] : one.after) {
      ASSERT_EQ(neighbours(problem, state, Direction::forward), after);
      ASSERT_EQ(neighbours(problem, state, Direction::backward), one.before.at(state));
      ASSERT_EQ(problem.reaches_goal_at(state), one.goals.contains(state));
      if (!problem.goal_tests) continue;
      const Rule goal{*problem.goal_tests, {}};
      ASSERT_EQ(goal.applies_to(problem.domain->layout().unpack(state)), one.goals.contains(state));
    }
  });
}

TEST(TowerLaws, RulesGiveExactlyTheMovesBothWays) {
  for_each_case([](const TowerCase& one) {
    Runtime runtime({.threads = 1});
    const Problem& problem = one.problem;
    if (!problem.rules && !problem.factoring) return;
    Factoring factoring = problem.rules ? factoring_of(problem.domain->layout(), problem.rules())
                                        : problem.factoring(runtime).value();
    for (const auto& [state, after] : one.after) ASSERT_EQ(by_rules(factoring, state), after);
    for (Rule& rule : factoring.rules) rule = reversed(rule);
    for (const auto& [state, before] : one.before) ASSERT_EQ(by_rules(factoring, state), before);
  });
}

TEST(TowerLaws, ThePagePlaysTheSameGame) {
  for_each_case([](const TowerCase& one) {
    const Runtime runtime({.threads = 1});
    const Scene scene = one.puzzle->scene(runtime);
    const Problem& shown = *scene.restated;
    const Factoring factoring = factoring_of(shown.domain->layout(), scene.rules());
    ASSERT_LE(factoring.rules.size(), scene.rule_count);
    std::mt19937 random(1);
    State state = shown.start;
    for (int turn = 0; turn < 20; ++turn) {
      const States after = by_rules(factoring, state);
      ASSERT_EQ(after, neighbours(shown, state, Direction::forward));
      if (!after.empty()) state = *std::next(after.begin(), random() % after.size());
    }
  });
}

// Zero at the goals and never falling by more than one in a move: so never too high.
TEST(TowerLaws, HeuristicsAreConsistent) {
  for_each_case([](const TowerCase& one) {
    Runtime runtime({.threads = 1});
    const auto domain =
        std::make_shared<TowersDomain>(read_towers(parse_toml(one.plain.config(), "random", {})));
    const std::size_t ways = domain->arrangements().count();
    for (const HeuristicOffer& offer : offer_heuristics(domain, 3 * ways * ways)) {
      const auto heuristic = offer.build(runtime);
      std::map<State, Estimate> estimates;
      for (const auto& [state, after] : one.after) estimates[state] = heuristic->estimate(state);
      for (const State& goal : one.goals) ASSERT_EQ(estimates[goal], 0);
      for (const auto& [state, after] : one.after) {
        for (const State& child : after) ASSERT_LE(estimates[state], estimates[child] + 1);
      }
    }
  });
}

TEST(TowerLaws, RefereeAllowsJustThePlainMoves) {
  for_each_case([](const TowerCase& one) {
    std::mt19937 random(1);
    const auto referee = one.puzzle->referee();
    Position position = one.plain.start;
    for (int turn = 0; turn < 12; ++turn) {
      ASSERT_EQ(referee->at_goal(), one.plain.is_goal(position));
      const auto steps = one.plain.steps_from(position);
      for (int from = 0; from <= one.plain.pegs; ++from) {
        for (int to = 0; to <= one.plain.pegs; ++to) {
          const auto is_it = [&](const auto& step) { return step.from == from && step.to == to; };
          if (std::ranges::any_of(steps, is_it)) continue;
          ASSERT_TRUE(referee->play({peg_name(from), peg_name(to), ""}));
        }
      }
      if (steps.empty()) return;
      const auto& step = steps[random() % steps.size()];
      const Move move{peg_name(step.from), peg_name(step.to),
                      std::to_string(position[step.from].back().size + 1)};
      ASSERT_EQ(one.puzzle->move_between(one.states.at(position), one.states.at(step.after)), move);
      ASSERT_TRUE(referee->play({move.from, move.to, "99"}));
      ASSERT_FALSE(referee->play(move));
      position = step.after;
    }
  });
}

TEST(TowerLaws, DescriptionsReadBackAsEitherEnd) {
  for_each_case([](const TowerCase& one) {
    const State& state = one.states.rbegin()->second;
    Document config = document_of(parse_toml(one.plain.config(), "random", {}));
    config["start"] = config["goal"] = one.puzzle->describe(state);
    const Problem problem = parse_puzzle(write_toml(config), "again").puzzle->problem();
    ASSERT_EQ(problem.start, state);
    ASSERT_EQ(problem.goal, state);
  });
}

bool can_use(const Problem& problem, Method method) {
  if (method == Method::dense) return problem.rules || problem.ranking;
  if (method != Method::symbolic && method != Method::stubborn) return true;
  return problem.rules || (problem.factoring && problem.goal);
}

TEST(TowerLaws, EveryMethodFindsTheOptimum) {
  for_each_case([](const TowerCase& one) {
    for (const Method method :
         {Method::automatic, Method::bfs, Method::bidirectional, Method::dense, Method::astar,
          Method::idastar, Method::symbolic, Method::stubborn}) {
      if (!can_use(one.problem, method)) continue;
      if (method == Method::idastar && one.length.value_or(99) > 9) continue;
      SCOPED_TRACE(name_of(method));
      Runtime runtime({.threads = 1 + static_cast<int>(one.states.size() % 2)});
      const Solution solution = one.puzzle->solve({.method = method}, runtime);
      ASSERT_EQ(solution.outcome.status, one.length ? Status::solved : Status::unsolvable);
      if (!one.length) continue;
      ASSERT_TRUE(solution.outcome.optimal);
      ASSERT_EQ(solution.outcome.length, *one.length);
      solution.moves([](const Move&) {});
    }
  });
}

TEST(TowerLaws, EveryMethodCountsTheLayers) {
  for_each_case([](const TowerCase& one) {
    for (const Method method : {Method::bfs, Method::dense, Method::symbolic}) {
      if (!can_use(one.problem, method)) continue;
      Runtime runtime({.threads = 1});
      ASSERT_EQ(explore(one.problem, {.method = method}, runtime).layers, one.layers)
          << name_of(method);
    }
  });
}

TEST(TowerLaws, SymmetriesKeepTheMovesAndTheStart) {
  int found = 0;
  for_each_case([&](const TowerCase& one) {
    Runtime runtime({.threads = 1});
    const Layout& layout = one.problem.domain->layout();
    if (!one.problem.symmetries) return;
    for (const Relabelling& symmetry : one.problem.symmetries({&one.problem.start, 1}, runtime)) {
      ++found;
      const auto image = [&](const State& state) {
        Valuation values = layout.unpack(state);
        for (std::uint32_t& value : values) value = symmetry.value(value);
        return layout.pack(values);
      };
      ASSERT_EQ(image(one.problem.start), one.problem.start);
      for (const auto& [state, after] : one.after) {
        const States& moves = one.after.at(image(state));
        for (const State& child : after) ASSERT_TRUE(moves.contains(image(child)));
      }
    }
  });
  EXPECT_GT(found, 3);
}

}  // namespace
}  // namespace geodesic
