#include "puzzles/api/solutions.h"

#include <gtest/gtest.h>

#include <set>

#include "engine/analysis/survey.h"
#include "engine/plan/planner.h"
#include "tests/puzzles/samples.h"

namespace geodesic {
namespace {

Integer plain_count(const Sample& sample, const Census& census) {
  std::map<Position, Integer> paths{{sample.start, 1}};
  for (std::uint64_t depth = 1; depth <= *census.length; ++depth) {
    std::map<Position, Integer> next;
    for (const auto& [position, count] : paths) {
      for (const Step& step : sample.steps_from(position)) {
        const auto found = census.depths.find(step.after);
        if (found != census.depths.end() && found->second == depth) next[step.after] += count;
      }
    }
    paths = next;
  }
  return paths.at(sample.goal);
}

class AllSolutions : public testing::TestWithParam<Family> {};

TEST_P(AllSolutions, AreAsManyAsBruteForceFinds) {
  Runtime runtime({.threads = 2});
  for (unsigned seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Sample sample = GetParam().make(seed);
    const Census census = plain_search(sample);
    if (!census.length) continue;
    const LoadedPuzzle loaded{std::move(sample.puzzle), std::nullopt, std::nullopt};
    const Solution one = loaded.puzzle->solve({}, runtime);
    Solutions solutions(loaded, one, runtime);
    const Integer count = solutions.count();
    EXPECT_EQ(count, plain_count(sample, census));

    std::set<std::string> listed;  // the referee checks each as it streams
    solutions.for_each([&](const MoveStream& moves) {
      std::string text;
      moves([&](const Move& move) { text += move.from + '>' + move.to + ' '; });
      EXPECT_TRUE(listed.insert(text).second);
      return listed.size() < 20;
    });
    EXPECT_EQ(listed.size(), std::min<Integer>(count, 20));
  }
}

INSTANTIATE_TEST_SUITE_P(Families, AllSolutions, testing::ValuesIn(kFamilies),
                         testing::PrintToStringParamName());

Integer count_of(const std::string& config) {
  Runtime runtime({.threads = 2});
  const LoadedPuzzle loaded = parse_puzzle(config, "test.toml");
  const Solution one = loaded.puzzle->solve({.path = false}, runtime);
  return Solutions(loaded, one, runtime).count();
}

TEST(Solutions, AreCountedPast64Bits) {
  std::string grid = "puzzle = 'tokens'\nstart = [0]\ngoal = [1680]\nedges = [";
  for (int cell = 0; cell < 41 * 41; ++cell) {
    if (cell % 41 != 0) absl::StrAppend(&grid, "[", cell - 1, ",", cell, "],");
    if (cell >= 41) absl::StrAppend(&grid, "[", cell - 41, ",", cell, "],");
  }
  EXPECT_EQ(count_of(grid + "]"), Integer("107507208733336176461620"));  // 80 choose 40

  // Thirty tokens, each on a square of its own, go two moves either way round.
  std::string edges, start, goal;
  Integer expected = 1;
  for (int token = 0; token < 30; ++token) {
    for (int side = 0; side < 4; ++side)
      absl::StrAppend(&edges, "[", 4 * token + side, ",", 4 * token + (side + 1) % 4, "],");
    absl::StrAppend(&start, 4 * token, ",");
    absl::StrAppend(&goal, 4 * token + 2, ",");
    expected *= (2 * token + 1) * (2 * token + 2);
  }
  EXPECT_EQ(count_of(absl::StrCat("puzzle = 'tokens'\nedges = [", edges, "]\nstart = [", start,
                                  "]\ngoal = [", goal, "]")),
            expected);
}

TEST(Solutions, AreCountedAlikeByBitmapsAndBySets) {
  Runtime runtime({.threads = 2});
  for (const char* arcs : {"all", "cyclic", "star"}) {
    const Problem problem = tower(4, 8, arcs)->problem();
    const auto count_after = [&](Method method) {
      return ShortestPaths(problem, solve(problem, {.method = method}, runtime), runtime).count();
    };
    EXPECT_EQ(count_after(Method::dense), count_after(Method::bfs)) << arcs;
  }
  const Problem eleven = tower(4, 11)->problem();  // OEIS A143807
  EXPECT_EQ(
      ShortestPaths(eleven, solve(eleven, {.method = Method::dense}, runtime), runtime).count(),
      74056628);
}

TEST(Solutions, OfTallTowersAreCountedWithoutAWalk) {
  EXPECT_EQ(count_of("puzzle = 'hanoi'\ndisks = 64"), 1);
  EXPECT_EQ(count_of("puzzle = 'hanoi'\ndisks = 40\narcs = 'linear'"), 1);
}

TEST(Survey, HoldsWhatIsProvenWhenALimitStrikes) {
  const LoadedPuzzle loaded = parse_puzzle("puzzle = 'hanoi'\ndisks = 8\npegs = 4", "test.toml");
  const Problem problem = loaded.puzzle->problem();
  Runtime unlimited({.threads = 1});
  const Outcome explored = explore(problem, {}, unlimited);
  int with_bounds = 0;
  for (std::size_t bytes = 1 << 20; bytes < 7 << 20; bytes += 1 << 19) {
    Runtime runtime(unlimited, 1, bytes, nullptr);
    Outcome outcome = explored;
    Survey found;
    try {
      survey(problem, true, {}, runtime, outcome, found);
    } catch (const LimitReached&) {
      with_bounds += found.components == 1 && found.diameter_at_most >= explored.radius;
    }
    EXPECT_GE(found.farthest_pair.value().distance, explored.radius);
  }
  EXPECT_GT(with_bounds, 0);
}

TEST(Survey, KnowsSmallSpaces) {
  const auto check = [](const std::string& config, int states, int components, int diameter) {
    Runtime runtime({.threads = 2});
    const LoadedPuzzle loaded = parse_puzzle(config, "test.toml");
    Outcome explored = explore(loaded.puzzle->problem(), {}, runtime);
    Survey found;
    survey(loaded.puzzle->problem(), true, {}, runtime, explored, found);
    EXPECT_TRUE(found.has_diameter()) << config;
    EXPECT_EQ(found.states, states) << config;
    EXPECT_EQ(found.components, components) << config;
    EXPECT_EQ(found.farthest_pair->distance, diameter) << config;
  };
  check("puzzle = 'hanoi'\ndisks = 6", 729, 1, 63);
  check("puzzle = 'hanoi'\ndisks = 4\narcs = 'linear'", 81, 1, 80);
  check("puzzle = 'tiles'\nstart = [[1, 2, 3], [5, 4, 0]]", 720, 2, 21);
  check("puzzle = 'tiles'\nstart = [[1, 0, 2, 3]]", 24, 6, 3);
  // Two colours on a path of five cannot pass each other.
  check(
      "puzzle = 'tokens'\nedges = [[1, 2], [2, 3], [3, 4], [4, 5]]\nstart = { a = 1, b = 3 }\ngoal "
      "= { a = 1, b = 3 }",
      12, 2, 4);
}

}  // namespace
}  // namespace geodesic
