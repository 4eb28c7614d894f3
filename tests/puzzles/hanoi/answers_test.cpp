// The variants of the Tower of Hanoi: known optima, and what a config may say.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "engine/model/errors.h"
#include "engine/plan/planner.h"
#include "puzzles/generate/ends.h"
#include "tests/puzzles/shorthand.h"

namespace geodesic {
namespace {

using Settings = std::vector<std::string>;

std::unique_ptr<Puzzle> variant(const std::string& name, const Settings& settings = {}) {
  return shipped("hanoi/" + name, settings).puzzle;
}

// The moves pass the referee as they stream.
Outcome solved(const Puzzle& puzzle, Method method = Method::automatic) {
  Runtime runtime({.threads = 1});
  Solution solution = puzzle.solve({.method = method}, runtime);
  if (solution.moves) solution.moves([](const Move&) {});
  solution.outcome.path = nullptr;
  return solution.outcome;
}

void expect_lengths(const std::string& name, Settings settings, const std::vector<int>& lengths) {
  SCOPED_TRACE(name + " " + testing::PrintToString(settings));
  settings.emplace_back();
  for (std::size_t disks = 1; disks <= lengths.size(); ++disks) {
    settings.back() = "disks=" + std::to_string(disks);
    const Outcome outcome = solved(*variant(name, settings));
    EXPECT_TRUE(outcome.optimal);
    EXPECT_EQ(outcome.length, lengths[disks - 1]) << settings.back();
  }
}

// OEIS A183118, A183116, A183114 and A183112.
TEST(TowerAnswers, Magnetic) {
  expect_lengths("magnetic", {}, {1, 4, 11, 30, 83, 236, 687, 2026});
  const auto with_pegs = [](const std::string& faces, const std::vector<int>& lengths) {
    expect_lengths("magnetic", {"peg_faces={" + faces + "}"}, lengths);
  };
  with_pegs("A='red'", {1, 4, 11, 30, 85, 244, 715});
  with_pegs("C='blue'", {1, 4, 11, 30, 85, 244, 715});
  with_pegs("A='red', C='blue'", {1, 4, 11, 32, 93, 272, 807});
  with_pegs("A='red', B='blue'", {1, 4, 13, 38, 113, 336, 1001});
  with_pegs("B='red', C='blue'", {1, 4, 13, 38, 113, 336, 1001});
  with_pegs("A='red', B='blue', C='blue'", {1, 4, 13, 40, 121, 364});
  with_pegs("A='red', B='red', C='blue'", {1, 4, 13, 40, 121, 364});
  expect_lengths("magnetic", {"goal_face=red"}, {2, 6, 16, 44, 122, 350});
  expect_lengths("magnetic", {"goal_face=any"}, {1, 4, 11, 30, 83, 236});
  expect_lengths("magnetic", {"goal=A"}, {3, 8, 21, 58, 161, 464});
  expect_lengths("lundon", {}, {3, 6, 15, 39, 105, 285});
}

// OEIS A055622.
TEST(TowerAnswers, Rainbow) { expect_lengths("rainbow", {}, {1, 3, 7, 19, 43, 99, 235, 535}); }

TEST(TowerAnswers, SeveralDisksOfASize) {
  expect_lengths("double", {}, {2, 6, 14, 30, 62, 126});
  expect_lengths("double", {"copies=3"}, {3, 9, 21, 45, 93});
  expect_lengths("double-ordered", {}, {3, 11, 27, 59, 123});
  expect_lengths("antwerp", {}, {5, 22, 62});  // OEIS A290187 has 23 and 68, which are too many
  expect_lengths("swap", {}, {3, 9, 25, 59, 131});
  expect_lengths("bicolor", {}, {3, 10, 29, 67, 147});
  expect_lengths("bicolor", {"goal={A='red', B='blue'}"}, {0, 3, 10, 29, 67});
  expect_lengths("multistack", {}, {3, 9, 21, 45, 93});
  expect_lengths("multistack",
                 {"pegs=6", "colours=['r', 'g', 'b']",
                  "colour_pegs={r=['A','B','C'], g=['C','D','E'], b=['E','F','A']}",
                  "start={A='r', C='g', E='b'}", "goal={C='r', E='g', A='b'}"},
                 {4, 11, 25, 53});
}

TEST(TowerAnswers, Bottleneck) {
  expect_lengths("bottleneck", {}, {1, 3, 5, 9, 13, 21, 29, 45});
  expect_lengths("bottleneck", {"bottleneck=3"}, {1, 3, 5, 7, 11, 15, 19});
  expect_lengths("bottleneck", {"bottleneck=4"}, {1, 3, 5, 7, 9, 13});
}

TEST(TowerAnswers, SymbolicReachesSizesThatCannotBeListed) {
  Runtime runtime({.threads = 1});
  const auto puzzle = variant("double", {"disks=30"});
  EXPECT_EQ(puzzle->solve({.method = Method::symbolic, .path = false}, runtime).outcome.length,
            2147483646);
}

TEST(TowerAnswers, LondonHasItsKnownDistances) {
  const auto london = variant("london");
  EXPECT_EQ(solved(*london).length, 8);
  Runtime runtime({.threads = 1});
  std::vector<std::uint64_t> pairs(9);
  Problem problem = london->problem();
  const auto add_distances_from = [&](StateView state) {
    problem.start = to_state(state);
    const Outcome outcome = explore(problem, {}, runtime);
    for (std::size_t at = 0; at < outcome.layers.size(); ++at) pairs.at(at) += outcome.layers[at];
    return true;
  };
  problem.list_states(add_distances_from, runtime);
  EXPECT_THAT(pairs, testing::ElementsAre(36, 108, 168, 216, 174, 168, 186, 174, 66));
}

TEST(TowerAnswers, TheStepsOfAFarthestStartProveItAgain) {
  Runtime runtime({.threads = 1});
  const Problem problem = variant("magnetic", {"disks=3", "goal_face=any"})->problem();
  const Ends first = choose_start(problem, {}, runtime).value();
  const Ends again = choose_start(problem, {.steps = first.steps}, runtime).value();
  EXPECT_TRUE(first.hardest && again.hardest);
  EXPECT_EQ(again.start, first.start);
  EXPECT_EQ(again.steps, first.steps);
}

TEST(TowerConfig, EveryVariantTakesOtherSizesAndBoards) {
  for (const char* name : {"magnetic", "lundon", "rainbow", "double", "double-ordered", "bicolor",
                           "antwerp", "swap", "multistack", "bottleneck", "london"}) {
    for (const char* arcs : {"arcs=all", "arcs=cyclic", "arcs=linear", "arcs=star"}) {
      for (const char* disks : {"disks=1", "disks=2"}) {
        const auto puzzle = variant(name, {disks, "pegs=4", arcs});
        EXPECT_EQ(solved(*puzzle).length, solved(*puzzle, Method::bfs).length) << name << arcs;
      }
    }
  }
}

std::unique_ptr<Puzzle> parsed(const std::string& lines) {
  return parse_puzzle("puzzle = 'hanoi'\ndisks = 3\n" + lines, "t.toml").puzzle;
}

TEST(TowerConfig, RunsOfSizesGoEitherWayAndMayBeEmpty) {
  const auto puzzle = parsed(
      "size_rule = 'none'\ncolours = ['r', 'b']\n"
      "start = { A = ['1..n-1 r/b', 'n-3..1', 'n b'], C = ['n..2 r', '1 b'] }");
  EXPECT_EQ(puzzle->describe(puzzle->problem().start).dump(),
            R"({"A":["1 r","2 b","3 b"],"C":["3 r","2 r","1 b"]})");
}

TEST(TowerConfig, ALargerDiskCanPartTwoOfOneRainbowColour) {
  const auto puzzle = parsed(
      "size_rule = 'none'\ncopies = 2\nrainbow = 3\n"
      "start = { A = [1, 2, 1], B = [3, 2, 3] }\ngoal = { A = [1, 2, 1, 3], B = [3, 2] }");
  EXPECT_EQ(solved(*puzzle).length, 1);
}

TEST(TowerConfig, RulesThatChangeNothingGiveThePlainTower) {
  EXPECT_EQ(solved(*parsed("bottleneck = 1\ncapacity = 3\nstart = { A = [3, 2, 1] }")).method,
            "iterative");
}

TEST(TowerConfig, RefusesWithTheLineAndTheReason) {
  const std::pair<const char*, const char*> cases[] = {
      {"peg_faces = { A = 'red' }", "t.toml:3: 'peg_faces' means nothing without 'faces'"},
      {"goal_face = 'red'", "t.toml:3: 'goal_face' means nothing without 'faces'"},
      {"colour_pegs = { red = 'A' }", "t.toml:3: 'colour_pegs' means nothing without 'colours'"},
      {"size_rule = 'strict'", "t.toml:3: size_rule = \"strict\" means nothing"},
      {"size_rule = 'none'\nbottleneck = 2", "t.toml:4: 'bottleneck' relaxes the usual size rule"},
      {"colors = ['a', 'b']", "t.toml:3: unknown key 'colors'; did you mean 'colours'?"},
      {"colours = ['a', 'b']\nfaces = ['b', 'c']", "t.toml:4: two colours or faces are named 'b'"},
      {"colours = ['n', 'b']", "t.toml:3: 'n' cannot name a colour"},
      {"faces = ['a', 'b']\nstart_face = 'any'", "t.toml:4: there is no face 'any'"},
      {"faces = ['a', 'b']\npeg_faces = { A = 'b' }\nstart_face = 'a'",
       "t.toml:5: the start breaks"},
      {"capacity = [1, 2]", "t.toml:3: 'capacity' needs a number for each of the 3 pegs"},
      {"capacity = 2\nstart = 'B'",
       "t.toml:4: the start breaks a rule: disk 1 cannot lie on peg B"},
      {"copies = 2\nsize_rule = 'strict'", "beneath it has its size, and size_rule is \"strict\""},
      {"copies = 2\nrainbow = 3", "has the same colour of the rainbow"},
      {"goal = { A = '1..n' }", "t.toml:3: the goal breaks a rule: disk 2 cannot lie on peg A"},
      {"goal = { A = [3, 2] }", "t.toml:3: the goal has 0 of disk 1, but the puzzle has 1"},
      {"goal = { A = [4] }", "t.toml:3: there is no size 4"},
      {"goal = { D = 'n..1' }", "t.toml:3: there is no peg 'D'"},
      {"goal = { A = '3 2 1' }", "t.toml:3: '2' is one word too many"},
      {"colours = ['a', 'b']\ngoal = { A = 3 }", "t.toml:4: disk '3' needs one colour"},
      {"pegs = 16\ncopies = 16", "t.toml:4: the disks of one size can lie in more than 65536"},
  };
  for (const auto& [lines, message] : cases) {
    EXPECT_THAT([text = lines] { parsed(text); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(message)));
  }
}

}  // namespace
}  // namespace geodesic
