#include <absl/strings/str_cat.h>
#include <gtest/gtest.h>

#include <random>

#include "engine/plan/planner.h"
#include "puzzles/api/answer.h"
#include "tests/puzzles/families/plain_model.h"
#include "tests/puzzles/shorthand.h"

namespace geodesic {
namespace {

void check_seeds(PlainModel (*make)(unsigned), unsigned seeds) {
  unsigned solvable = 0;
  for (unsigned seed = 0; seed < seeds && !testing::Test::HasFailure(); ++seed)
    solvable += check_against(make(seed)) ? 1 : 0;
  EXPECT_GT(solvable, seeds / 8);
  EXPECT_LT(solvable, seeds - seeds / 8);
}

TEST(Blocks, EveryMethodAgreesWithPlainSearch) { check_seeds(random_blocks, 90); }
TEST(Permutations, EveryMethodAgreesWithPlainSearch) { check_seeds(random_permutations, 140); }
TEST(RuleSystems, EveryMethodAgreesWithPlainSearch) { check_seeds(random_rules, 200); }

TEST(Blocks, KlotskiHasItsPublishedLengths) {
  for (const auto& [metric, length] : {std::pair("step", 116), {"straight", 90}, {"finger", 81}})
    EXPECT_EQ(solve(shipped("blocks/klotski", {absl::StrCat("metric=", metric)})).outcome.length,
              length);
  const Answer whole = explore(shipped("blocks/klotski"), {.components = true});
  EXPECT_EQ(whole.outcome.states, 25'955);
  EXPECT_EQ(whole.survey.states, 65'880);
  EXPECT_EQ(whole.survey.components, 898);
}

TEST(Blocks, SlideOnABoardOfManyWords) {
  std::string start(144, '.'), goal = start;
  start[0] = goal[143] = 'A';
  start[77] = 'B';
  for (std::size_t at = 132; at > 0; at -= 12) start.insert(at, "|"), goal.insert(at, "|");
  const std::string config =
      absl::StrCat("puzzle = 'blocks'\nstart = '", start, "'\ngoal = '", goal, "'");
  for (const auto& [metric, length] : {std::pair("step", 22), {"straight", 2}, {"finger", 1}}) {
    const SharedPuzzle puzzle = parse_puzzle(config, "test", {absl::StrCat("metric=", metric)});
    EXPECT_EQ(solve(puzzle).outcome.length, length);
    EXPECT_EQ(explore(puzzle).outcome.states, 144 * 143);
  }
}

// The counts of the half-turn metric are well known.
TEST(Permutations, ThePocketCubeHasItsLayers) {
  const std::vector<std::uint64_t> layers{1,      9,       54,      321,       1847,    9992,
                                          50'136, 227'536, 870'072, 1'887'748, 623'800, 2644};
  for (const int threads : {1, 3}) {
    const Answer answer =
        explore(shipped("permutations/cube-2x2x2"), {.runtime = {.threads = threads}});
    EXPECT_EQ(answer.outcome.method, "dense");
    EXPECT_EQ(answer.outcome.layers, layers);
  }
}

TEST(Permutations, ATwistedCornerNeedsNoSearch) {
  const Answer answer =
      solve(shipped("permutations/cube-2x2x2",
                    {R"(start=[["URF", 1], "UFL", "ULB", "UBR", "DFR", "DLF", "DRB"])"}));
  EXPECT_EQ(answer.outcome.status, Status::unsolvable);
  EXPECT_EQ(answer.outcome.method, "proof");
}

// Fourteen pieces are too many for any but the tree of IDA*.
TEST(Permutations, TheTreeAgreesWithBidirectionalSearch) {
  std::string config =
      "puzzle = 'permutations'\nturns = 'all'\ngoal = [0,1,2,3,4,5,6,7,8,9,10,11,12,13]\n[moves]\n";
  for (int first = 0; first < 11; first += 2) {
    absl::StrAppend(&config, "m", first, "x = [");
    for (int place = 0; place < 14; ++place)
      absl::StrAppend(&config,
                      place < first || place > first + 3 ? place : first + (place - first + 1) % 4,
                      ",");
    config += "]\n";
  }
  std::mt19937 random(1);
  for (int trial = 0; trial < 12; ++trial) {
    std::string scramble = "scramble=";
    for (int move = 0; move < 9; ++move)
      absl::StrAppend(&scramble, "m", random() % 6 * 2, "x", 1 + random() % 3, " ");
    const SharedPuzzle puzzle = parse_puzzle(config, "test", {scramble});
    Answer tree = solve(puzzle, {.request = {.heuristic = "small-patterns"}});
    ASSERT_EQ(tree.outcome.method, "idastar");
    EXPECT_EQ(tree.outcome.length,
              solve(puzzle, {.request = {.method = Method::bidirectional}}).outcome.length);
    EXPECT_TRUE(tree.for_each_move([](const Move&) {}));
  }
}

TEST(ThreePegs, AnyTwoPositionsHaveTheSolutionsOfASearch) {
  std::mt19937 random(1);
  int ties = 0;
  for (int trial = 0; trial < 300; ++trial) {
    std::string start = "start=[", goal = "goal=[";
    for (int disk = 0; disk <= trial % 6; ++disk) {
      absl::StrAppend(&start, 1 + random() % 3, ",");
      absl::StrAppend(&goal, 1 + random() % 3, ",");
    }
    const auto puzzle =
        parse_puzzle("puzzle = 'hanoi'\npegs = [1, 2, 3]", "test", {start + "]", goal + "]"});
    Runtime runtime({.threads = 1});
    Problem searched = puzzle.puzzle->problem();
    searched.known.closed_form = nullptr;
    const Outcome plain = solve(searched, {.method = Method::bfs}, runtime);
    const Solution solution = puzzle.puzzle->solve({}, runtime);
    ASSERT_EQ(solution.outcome.length, plain.length);
    const Solutions all(puzzle, solution, runtime);
    ASSERT_EQ(all.count(), ShortestPaths(searched, plain, runtime).count());
    all.for_each([](const MoveStream& moves) { return moves([](const Move&) {}), true; });
    ties += all.count() == 2 ? 1 : 0;
  }
  EXPECT_GT(ties, 0);
}

TEST(ThreePegs, AnyPegIsTheNearestOfThem) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 60; ++trial) {
    std::string config =
        absl::StrCat("puzzle = 'hanoi'\npegs = [1, 2, 3, 4]\narcs = '",
                     std::array{"all", "cyclic", "linear"}[trial % 3], "'\nstart = [");
    for (int disk = 0; disk < 4; ++disk) absl::StrAppend(&config, 1 + random() % 4, ",");
    const auto length = [&](const std::string& goal) {
      Answer answer = solve(parse_puzzle(config + "]", "test", {"goal=" + goal}));
      answer.for_each_move([](const Move&) {});
      return answer.outcome.length;
    };
    EXPECT_EQ(length("any"), std::min({length("1"), length("2"), length("3"), length("4")}));
  }
}

}  // namespace
}  // namespace geodesic
