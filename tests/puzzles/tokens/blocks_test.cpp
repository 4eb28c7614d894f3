// `dense` for tokens against the hashed search, which the laws hold to plain rules.

#include <gtest/gtest.h>

#include "engine/breadth_first/driver.h"
#include "engine/plan/planner.h"
#include "engine/symmetry/symmetry.h"
#include "puzzles/families/tokens/puzzle.h"
#include "tests/puzzles/samples.h"
#include "tests/puzzles/shorthand.h"
#include "tests/puzzles/temporary_work.h"
#include "tests/puzzles/tokens/small_tokens.h"

namespace geodesic {
namespace {

// The planner gives such small puzzles to another kernel, so this calls for blocks itself.
void expect_as_hashed(const Problem& problem, Runtime& runtime) {
  const Symmetry symmetry(problem.domain->layout(),
                          checked_symmetries(problem, {&problem.start, 1}, runtime));
  const Symmetry none(problem.domain->layout());
  const auto blocks = [&](const Symmetry& group) {
    return problem.facts()
        .bitmap(problem.start, *problem.goal, runtime)
        ->make(group, runtime, nullptr);
  };
  Outcome census;
  LayeredSearch(problem, blocks(symmetry), runtime, census).explore(10);
  const Outcome listed = explore(problem, {.method = Method::bfs}, runtime);
  ASSERT_EQ(census.layers, listed.layers);
  ASSERT_EQ(census.farthest, listed.farthest);
  Outcome solution;
  LayeredSearch(problem, blocks(none), runtime, solution).solve(LayeredSearch::Ends::both, true);
  const Outcome plain =
      solve(problem, {.method = Method::bidirectional, .symmetry = false}, runtime);
  ASSERT_EQ(solution.status, plain.status);
  ASSERT_EQ(states_of(solution), states_of(plain));
}

TEST(TokenBlocks, AgreeWithTheHashedSearchOnSmallPuzzles) {
  Runtime runtime({.threads = 2});
  for (unsigned seed = 0; seed < 600 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    const Problem problem = seed % 4 == 0 ? symmetric_tokens(seed / 4).puzzle->problem()
                                          : make_puzzle(small_tokens(seed))->problem();
    if (problem.domain->words() == 1) expect_as_hashed(problem, runtime);
  }
}

Problem on_grid(int rows, int columns, const std::string& keys) {
  std::string config = "puzzle = 'tokens'\n" + keys + "\nedges = [";
  for (int cell = 0; cell < rows * columns; ++cell) {
    if (cell % columns != 0) absl::StrAppend(&config, "[", cell - 1, ",", cell, "],");
    if (cell >= columns) absl::StrAppend(&config, "[", cell - columns, ",", cell, "],");
  }
  return parse_puzzle(config + "]", "grid.toml").puzzle->problem();
}

TEST(TokenBlocks, AgreeWhereRowsHaveManyWords) {
  Runtime runtime({.threads = 3});
  expect_as_hashed(
      on_grid(7, 5,
              "start = [0, 4, 2, 10, 14, 12, 20, 24]\ngoal = [34, 32, 30, 26, 28, 22, 16, 18]"),
      runtime);
  expect_as_hashed(
      on_grid(5, 7, "rule = 'jump'\nstart = [0, 2, 4, 6, 8, 10]\ngoal = [34, 32, 30, 28, 26, 24]"),
      runtime);
  expect_as_hashed(
      on_grid(
          5, 6,
          "start = {a = [0, 2], b = [4, 7], c = 9}\ngoal = {a = [29, 27], b = [25, 22], c = 20}"),
      runtime);
  expect_as_hashed(
      on_grid(
          4, 6,
          "rule = 'jump'\nstart = {a = [0, 2], b = [4, 7, 9]}\ngoal = {b = [0, 2, 4], a = [7, 9]}"),
      runtime);
  expect_as_hashed(on_grid(10, 9, "start = [0, 2, 4]\ngoal = [89, 87, 85]"), runtime);
}

TEST(TokenBlocks, ResumeFromACheckpointToTheSameAnswer) {
  const Problem problem = on_grid(6, 5, "start = [0, 2, 4, 6, 8]\ngoal = [29, 27, 25, 23, 21]");
  for (const auto search :
       {static_cast<Outcome (*)(const Problem&, const Request&, Runtime&)>(solve),
        static_cast<Outcome (*)(const Problem&, const Request&, Runtime&)>(explore)}) {
    TemporaryWork work;
    const Request request{.method = Method::dense, .work_folder = &work.folder()};
    Runtime shallow({.threads = 2, .max_depth = 7});
    ASSERT_EQ(search(problem, request, shallow).limit, Limit::depth);
    ASSERT_EQ(saved_search(work.folder()).value().sweep, "blocks");
    Runtime runtime({.threads = 1});
    const Outcome resumed = search(problem, request, runtime);
    const Outcome whole = search(problem, {.method = Method::dense}, runtime);
    EXPECT_EQ(resumed.layers, whole.layers);
    EXPECT_EQ(resumed.cost.expanded, whole.cost.expanded);
    EXPECT_EQ(states_of(resumed), states_of(whole));
  }
}

TEST(TokenBlocks, AutoTakesThemOnlyIfTheStartReachesManyStates) {
  Runtime runtime({.threads = 2});
  EXPECT_EQ(
      explore(on_grid(6, 7, "start = [0, 2, 4, 6, 8, 10, 12]\ngoal = [0, 2, 4, 6, 8, 10, 12]"), {},
              runtime)
          .method,
      "dense");
  // The tokens on the diagonal are frozen, and shut in the last one.
  const Outcome few = explore(
      on_grid(7, 7, "start = [0, 8, 16, 24, 32, 40, 48, 6]\ngoal = [0, 8, 16, 24, 32, 40, 48, 6]"),
      {}, runtime);
  EXPECT_EQ(few.states, 15);
  EXPECT_EQ(few.method, "bfs");
}

}  // namespace
}  // namespace geodesic
