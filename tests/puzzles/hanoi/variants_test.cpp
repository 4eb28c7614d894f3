#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <map>
#include <random>

#include "engine/model/rule_domain.h"
#include "engine/plan/planner.h"
#include "puzzles/api/load.h"
#include "puzzles/families/hanoi/problem.h"
#include "puzzles/families/hanoi/puzzle.h"
#include "puzzles/input/config/toml.h"
#include "puzzles/scene/scene.h"
#include "tests/puzzles/hanoi/plain_towers.h"
#include "tests/puzzles/samples.h"

// What holds of Hanoi's variants beyond the laws of all families.

// Random combinations of the keys of Hanoi's variants, held to plain rules over every position.

namespace geodesic {
namespace {

constexpr unsigned kTowerSeeds = 60;

TEST(HanoiVariants, SamplesAreOfEveryKind) {
  std::set<std::tuple<bool, bool, bool>> kinds;
  int factored = 0;
  for (unsigned seed = 0; seed < kTowerSeeds; ++seed) {
    const Sample sample = hanoi_variant(seed);
    const Problem problem = sample.puzzle->problem();
    kinds.emplace(plain_search(sample).length.has_value(), sample.further_goals.empty(),
                  problem.domain->reversible());
    factored += problem.factoring ? 1 : 0;
  }
  EXPECT_GE(kinds.size(), 7);
  EXPECT_GT(factored, 0);
}

TEST(HanoiVariants, ThePagePlaysTheSameGame) {
  const Runtime runtime({.threads = 1});
  for (unsigned seed = 0; seed < kTowerSeeds; ++seed) {
    const Scene scene =
        parse_puzzle(PlainTowers(seed).config(), "random.toml").puzzle->scene(runtime);
    if (!scene.restated) continue;
    const Problem& shown = *scene.restated;
    ASSERT_LE(scene.rules().size(), scene.rule_count);
    const auto played = domain_of_rules(shown.domain->layout(), scene.rules());
    std::mt19937 random(1);
    State state = shown.start;
    for (int turn = 0; turn < 20; ++turn) {
      const std::vector<State> after = played->neighbours(state, Direction::forward);
      ASSERT_TRUE(
          std::ranges::is_permutation(after, shown.domain->neighbours(state, Direction::forward)));
      if (!after.empty()) state = after[random() % after.size()];
    }
  }
}

TEST(HanoiVariants, PatternsOfSeveralGroupsAreConsistent) {
  Runtime runtime({.threads = 1});
  for (unsigned seed = 0; seed < kTowerSeeds; ++seed) {
    const Sample sample = hanoi_variant(seed);
    const auto domain = std::make_shared<HanoiDomain>(
        read_hanoi(parse_toml(PlainTowers(seed).config(), "random", {})));
    const std::size_t ways = domain->arrangements().count();
    const auto heuristic = offer_heuristics(domain, 3 * ways * ways).back().build(runtime);
    const auto estimate = [&](const Position& position) {
      return heuristic->estimate(domain->layout().pack(position));
    };
    for (const Position& position : sample.positions) {
      ASSERT_TRUE(!sample.is_goal(position) || estimate(position) == 0);
      for (const Step& step : sample.steps_from(position))
        ASSERT_LE(estimate(position), estimate(step.after) + 1);
    }
  }
}

TEST(HanoiVariants, DescriptionsReadBackAsEitherEnd) {
  for (unsigned seed = 0; seed < kTowerSeeds; ++seed) {
    const Sample sample = hanoi_variant(seed);
    const State state = sample.puzzle->problem().domain->layout().pack(sample.positions.back());
    Document config = document_of(parse_toml(PlainTowers(seed).config(), "random", {}));
    config["start"] = config["goal"] = sample.puzzle->describe(state);
    const Problem problem = parse_puzzle(write_toml(config), "again").puzzle->problem();
    ASSERT_EQ(problem.start, state);
    ASSERT_EQ(problem.goal, state);
  }
}

}  // namespace
}  // namespace geodesic
