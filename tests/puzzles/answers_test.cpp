#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <atomic>
#include <stdexcept>

#include "puzzles/families/tiles/tiles.h"
#include "puzzles/generate/stack/stack.h"
#include "tests/puzzles/samples.h"
#include "tests/puzzles/shorthand.h"

// The shipped configs against known answers, and the classroom tower.

namespace geodesic {
namespace {

using Settings = std::vector<std::string>;

std::string disks(std::size_t count) { return "disks=" + std::to_string(count); }

std::vector<Move> shortest_moves(const Puzzle& puzzle, Method method = Method::automatic) {
  Runtime runtime({.threads = 2});
  const Solution solution = puzzle.solve({.method = method}, runtime);
  EXPECT_TRUE(solution.outcome.optimal && solution.moves);
  return moves_of(solution);
}

std::size_t length_of(const std::string& name, const Settings& settings = {}) {
  return shortest_moves(*shipped(name, settings).puzzle).size();
}

Outcome outcome_of(const std::string& name, const Settings& settings = {},
                   const RuntimeSettings& limits = {}) {
  Runtime runtime(limits);
  return shipped(name, settings).puzzle->solve({.path = false}, runtime).outcome;
}

TEST(Answers, HanoiOnPegGraphs) {
  const std::string cyclic_plus = R"(arcs=[["A","B"],["B","C"],["C","A"],["B","A"]])";
  const std::string all_but_one = R"(arcs=[["A","B"],["B","A"],["B","C"],["C","B"],["C","A"]])";
  const struct {
    std::string config;
    Settings settings;
    std::vector<std::size_t> lengths;  // for 1, 2, 3... disks
  } rows[] = {
      {"classic", {}, {1, 3, 7, 15, 31, 63, 127}},
      {"cyclic", {"goal=B"}, {1, 5, 15, 43, 119, 327, 895}},
      {"cyclic", {}, {2, 7, 21, 59, 163, 447, 1223}},
      {"linear", {}, {2, 8, 26, 80, 242, 728, 2186}},
      {"linear", {"goal=B"}, {1, 4, 13, 40, 121, 364, 1093}},
      {"classic", {cyclic_plus, "start=B", "goal=A"}, {1, 3, 9, 23, 61, 155, 401}},
      {"classic", {cyclic_plus, "start=B", "goal=C"}, {1, 4, 11, 30, 77, 200, 511}},
      {"classic", {cyclic_plus, "goal=B"}, {1, 5, 15, 41, 107, 277, 711}},
      {"classic", {cyclic_plus}, {2, 7, 20, 53, 138, 355, 912}},
      {"classic", {all_but_one, "goal=B"}, {1, 4, 11, 28, 67, 160, 375}},
      {"classic", {all_but_one}, {2, 7, 19, 47, 113, 267, 629}},
      {"classic", {all_but_one, "start=B", "goal=A"}, {1, 3, 8, 19, 46, 107, 254}},
      {"classic", {all_but_one, "start=C", "goal=A"}, {1, 3, 7, 17, 39, 93, 215}},
      {"four-pegs", {}, {1, 3, 5, 9, 13, 17, 25, 33, 41, 49}},
      {"four-pegs", {"pegs=5"}, {1, 3, 5, 7, 11, 15, 19, 23}},
      {"four-pegs", {"pegs=6"}, {1, 3, 5, 7, 9, 13, 17}},
      {"cyclic", {"pegs=4", "goal=B"}, {1, 6, 15, 28, 57, 98, 179}},
      {"cyclic", {"pegs=4", "goal=C"}, {2, 8, 18, 36, 66, 120, 210}},
      {"cyclic", {"pegs=4"}, {3, 10, 21, 40, 75, 134, 233}},
      {"linear", {"pegs=4"}, {3, 10, 19, 34, 57, 88, 123}},
      {"linear", {"pegs=4", "goal=B"}, {1, 4, 9, 18, 29, 44, 69}},
      {"linear", {"pegs=4", "goal=C"}, {2, 6, 12, 22, 36, 54, 78}},
      {"linear", {"pegs=4", "start=B", "goal=C"}, {1, 4, 7, 14, 23, 34, 53}},
      {"star", {"start=A", "goal=B"}, {1, 4, 7, 14, 23, 32, 47}},
      {"star", {}, {2, 6, 12, 20, 32, 48, 66}},
  };
  for (const auto& [config, settings, lengths] : rows) {
    std::vector<std::size_t> found;
    while (found.size() < lengths.size()) {
      Settings sized = settings;
      sized.push_back(disks(found.size() + 1));
      found.push_back(length_of("hanoi/" + config, sized));
    }
    EXPECT_EQ(found, lengths) << config << testing::PrintToString(settings);
  }
}

TEST(Answers, HanoiWhereTheLargestDiskMovesTwice) {
  const std::string pegs = "pegs=[0,1,2]";
  EXPECT_EQ(length_of("hanoi/classic", {pegs, disks(3), "start=[1,1,0]", "goal=[0,0,1]"}), 5);
  EXPECT_EQ(length_of("hanoi/classic", {pegs, disks(4), "start=[1,1,1,0]", "goal=[0,0,0,1]"}), 9);
  EXPECT_EQ(length_of("hanoi/classic", {pegs, disks(5), "start=[1,1,1,1,0]", "goal=[0,0,0,0,1]"}),
            17);
}

TEST(Answers, HanoiIsReversibleExactlyWhenEveryArcHasItsOpposite) {
  for (const std::string config : {"classic", "four-pegs", "linear", "star", "cyclic"}) {
    EXPECT_EQ(shipped("hanoi/" + config).puzzle->problem().domain->reversible(),
              config != "cyclic");
  }
}

TEST(Answers, HanoiWithNoWayToTheGoalNeedsNoSearch) {
  EXPECT_EQ(outcome_of("hanoi/classic", {disks(64), R"(arcs=[["A","B"],["C","A"]])"}).proof,
            "no arcs lead disk 1 from peg A to peg C");
}

TEST(Answers, Tokens) {
  EXPECT_EQ(length_of("tokens/martin-gardner"), 25);
  EXPECT_EQ(length_of("tokens/four-coins"), 28);
  EXPECT_EQ(length_of("tokens/four-colours"), 116);
  EXPECT_EQ(length_of("tokens/jumping"), 3);
  EXPECT_EQ(outcome_of("tokens/jumping", {"rule=slide"}).status, Status::unsolvable);
}

TEST(Answers, Tiles) {
  EXPECT_EQ(length_of("tiles/eight"), 31);
  EXPECT_EQ(length_of("tiles/three-by-four"), 38);
  EXPECT_EQ(shortest_moves(*shipped("tiles/fifteen").puzzle, Method::idastar).size(), 58);
  EXPECT_EQ(outcome_of("tiles/fourteen-fifteen").proof, "the start and the goal differ in parity");
}

TEST(Tiles, TheProofFindsEveryUnsolvableBoard) {
  Runtime runtime({.threads = 1});
  for (unsigned seed = 0; seed < 150; ++seed) {
    const Sample sample = random_tiles(seed);
    EXPECT_NE(sample.puzzle->problem().why_unsolvable(runtime).has_value(),
              plain_search(sample).length.has_value())
        << "seed " << seed;
  }
}

TEST(Answers, AStartAtTheGoalTakesNoMoves) {
  EXPECT_EQ(length_of("hanoi/classic", {disks(1000), "goal=A"}), 0);
  EXPECT_EQ(length_of("tokens/jumping", {R"(goal=["c","a"])"}), 0);
  EXPECT_EQ(length_of("tokens/jumping", {"start=[]", "goal=[]"}), 0);
  EXPECT_EQ(length_of("tiles/fifteen", {"start=[[1,2],[3,0]]"}), 0);
}

TEST(Describe, WritesAStateAsTheStartIsWritten) {
  const auto start_of = [](const std::string& name) {
    const auto puzzle = shipped(name).puzzle;
    return puzzle->describe(puzzle->problem().start).dump();
  };
  EXPECT_EQ(start_of("hanoi/classic"), R"(["A","A","A"])");
  EXPECT_EQ(start_of("tokens/jumping"), R"(["a","c"])");
  EXPECT_EQ(start_of("tokens/four-colours"),
            R"({"blue":["2"],"green":["1"],"red":["0"],"yellow":["3"]})");
  EXPECT_EQ(start_of("tiles/three-by-four"), "[[5,4,10,11],[7,6,8,9],[3,1,2,0]]");
}

void move_recursively(std::size_t disk, char from, char to, char spare, std::vector<Move>& moves) {
  if (disk == 0) return;
  move_recursively(disk - 1, from, spare, to, moves);
  moves.push_back({{from}, {to}, std::to_string(disk)});
  move_recursively(disk - 1, spare, to, from, moves);
}

TEST(ClassroomTower, EqualsTheRecursiveDefinitionAndSearch) {
  for (const std::string pegs : {"ABC", "ACB", "BAC", "BCA", "CAB", "CBA"}) {
    for (std::size_t count = 1; count <= 8; ++count) {
      const auto loaded = shipped("hanoi/classic", {disks(count), std::string("start=") + pegs[0],
                                                    std::string("goal=") + pegs[1]});
      std::vector<Move> expected;
      move_recursively(count, pegs[0], pegs[1], pegs[2], expected);
      EXPECT_EQ(shortest_moves(*loaded.puzzle), expected);
      EXPECT_EQ(shortest_moves(*loaded.puzzle, Method::bfs), expected);
    }
  }
}

TEST(ClassroomTower, DiskOneMakesEveryOtherMoveAndCyclesByParity) {
  for (std::size_t count = 1; count <= 10; ++count) {
    const std::vector<Move> moves =
        shortest_moves(*shipped("hanoi/classic", {disks(count)}).puzzle);
    const std::string cycle = count % 2 == 1 ? "ACB" : "ABC";
    for (std::size_t index = 0; index < moves.size(); ++index) {
      const Move of_disk_one{{cycle[index / 2 % 3]}, {cycle[(index / 2 + 1) % 3]}, "1"};
      ASSERT_TRUE(index % 2 == 0 ? moves[index] == of_disk_one : moves[index].piece != "1");
    }
  }
}

TEST(ClassroomTower, HasAnExactLengthAtAnySize) {
  std::string notice;
  const Outcome outcome = outcome_of(
      "hanoi/classic", {disks(64)}, {.on_notice = [&](const std::string& line) { notice = line; }});
  EXPECT_EQ(outcome.length.str(), "18446744073709551615");
  EXPECT_EQ(outcome.method, "iterative");
  EXPECT_NE(notice.find("iterative"), std::string::npos);

  Integer length = 0;
  for (int disk = 0; disk < 1000; ++disk) length = 2 * length + 1;
  EXPECT_EQ(outcome_of("hanoi/classic", {disks(1000)}).length, length);
}

TEST(ClassroomTower, HonoursTheDepthLimit) {
  EXPECT_EQ(outcome_of("hanoi/classic", {}, {.max_depth = 7}).status, Status::solved);
  const Outcome outcome = outcome_of("hanoi/classic", {}, {.max_depth = 6});
  EXPECT_EQ(outcome.status, Status::limit);
  EXPECT_EQ(outcome.limit, Limit::depth);
  EXPECT_EQ(outcome.lower_bound, 7);
}

TEST(ClassroomTower, StreamsUntilInterrupted) {
  std::atomic<bool> interrupt = false;
  Runtime runtime({.interrupt = &interrupt});
  const auto loaded = shipped("hanoi/classic", {disks(1000)});
  const Solution solution = loaded.puzzle->solve({}, runtime);
  const auto interrupt_at_disk_ten = [&](const Move& move) {
    if (move.piece == "10") interrupt = true;
  };
  EXPECT_THROW(solution.moves(interrupt_at_disk_ten), LimitReached);
}

TEST(Replay, AWrongSolutionIsNotPassedOn) {
  const auto puzzle = tower(3, 1, "linear");
  const auto replay = [&](const std::vector<Word>& pegs, int length) {
    refereed_moves(*puzzle, stored_path(pegs, 1), length)([](const Move&) {});
  };
  replay({0, 1, 2}, 2);
  EXPECT_THROW(replay({0, 2}, 1), std::logic_error);
  EXPECT_THROW(replay({0, 1}, 1), std::logic_error);
  EXPECT_THROW(replay({0, 1, 2}, 3), std::logic_error);
}

std::string worded(const std::string& name, const Settings& settings = {}) {
  const LoadedPuzzle loaded = shipped("hanoi/classroom/" + name, settings);
  const std::vector<Move> moves = shortest_moves(*loaded.puzzle);
  const std::string length = std::to_string(moves.size());
  std::string text;
  const auto write = [&](const std::optional<LineTemplate>& line, const Move& move, int step) {
    if (!line) return;
    line->append_to(text, {length, std::to_string(step), move.from, move.to, move.piece});
    text += '\n';
  };
  write(loaded.wording->before, {}, 0);
  for (int index = 0; index < std::ssize(moves); ++index)
    write(loaded.wording->move, moves[index], index + 1);
  write(loaded.wording->after, {}, 0);
  return text;
}

TEST(Wording, OfTheClassroomConfigs) {
  EXPECT_TRUE(worded("posts").starts_with("move disk 1 from post 2 to post 0\n"));
  EXPECT_TRUE(worded("total-moves").ends_with("from A to C\nTotal number of moves: 7\n"));
  EXPECT_TRUE(worded("count-first").starts_with("7\nMove 1 from A to C\n"));
  EXPECT_TRUE(worded("rods").ends_with("from rod A to rod C\nTotal steps: 7\n"));
  EXPECT_EQ(worded("rods", {disks(2)}),
            "Move disk 1 from rod A to rod B\nMove disk 2 from rod A to rod C\n"
            "Move disk 1 from rod B to rod C\nTotal steps: 3\n");
}

TEST(Wording, KeepsBracesAndNamesAsText) {
  EXPECT_EQ(worded("posts", {disks(1), R"(pegs=[0, 1, "{to}"])", "start={to}",
                             "output.move={{{step}/{Length}}} {from}"}),
            "{1/1} {to}\n");
}

}  // namespace
}  // namespace geodesic
