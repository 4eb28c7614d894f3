// The dense search on spaces of many blocks, against the hashed one, with which it shares no moves.

#include <gtest/gtest.h>

#include "engine/model/errors.h"
#include "engine/plan/planner.h"
#include "tests/puzzles/shorthand.h"

namespace geodesic {
namespace {

TEST(Dense, CountsAndSolvesAsBreadthFirstSearchDoes) {
  for (const auto& [pegs, disks] : {std::pair{3, 10}, {4, 9}, {5, 7}, {6, 6}, {9, 5}}) {
    for (const char* arcs : {"all", "cyclic", "linear", "star"}) {
      SCOPED_TRACE(std::to_string(pegs) + " pegs, " + arcs);
      const auto puzzle = tower(pegs, disks, arcs);
      Runtime runtime({.threads = 3});
      const Request plain{.method = Method::bfs, .symmetry = false};
      const Outcome expected = explore(puzzle->problem(), plain, runtime);
      const Integer length =
          solve(puzzle->problem(), {.method = Method::bidirectional}, runtime).length;
      for (const bool symmetry : {false, true}) {
        const Request dense{.method = Method::dense, .symmetry = symmetry};
        const Outcome outcome = explore(puzzle->problem(), dense, runtime);
        EXPECT_EQ(outcome.layers, expected.layers);
        EXPECT_EQ(outcome.farthest, expected.farthest);
        EXPECT_TRUE(symmetry || outcome.cost.generated == expected.cost.generated);
        EXPECT_EQ(moves_of(puzzle->solve(dense, runtime)).size(), length);
      }
    }
  }
}

TEST(Dense, RecoversAPathWhoseLayersWereForgotten) {
  const auto puzzle = tower(4, 15);
  Runtime runtime({.threads = 2});
  const Solution solution = puzzle->solve({}, runtime);
  EXPECT_EQ(solution.outcome.method, "dense");
  EXPECT_EQ(moves_of(solution).size(),
            129);  // the Frame-Stewart number, which Bousch proved optimal
}

TEST(Dense, IsNotChosenForManyPegs) {
  Runtime runtime({.threads = 1});
  const Outcome outcome = solve(tower(12, 7)->problem(), {}, runtime);
  EXPECT_NE(outcome.method, "dense");
  EXPECT_EQ(outcome.length, 13);
}

TEST(Dense, IsRefusedWhereStatesCannotBeNumbered) {
  Runtime runtime({.threads = 1});
  EXPECT_THROW(explore(tower(4, 60)->problem(), {.method = Method::dense}, runtime), InputError);
}

}  // namespace
}  // namespace geodesic
