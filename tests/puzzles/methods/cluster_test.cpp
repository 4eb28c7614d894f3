// Every family on several ranks, against plain breadth-first search and against a single process.

#include <absl/strings/str_cat.h>
#include <gtest/gtest.h>

#include "engine/plan/methods.h"
#include "engine/plan/planner.h"
#include "tests/engine/thread_ranks.h"
#include "tests/puzzles/samples.h"
#include "tests/puzzles/shorthand.h"
#include "tests/puzzles/temporary_work.h"

namespace geodesic {
namespace {

using OnRanks = testing::TestWithParam<Family>;

TEST_P(OnRanks, AnswersAreThePlainOnes) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    SCOPED_TRACE(seed);
    const Sample sample = GetParam().make(seed);
    const Census census = plain_search(sample);
    const Problem problem = sample.puzzle->problem();
    using Search = Outcome (*)(const Problem&, const Request&, Runtime&);
    const auto search = [&](Search verb, Method method, std::optional<std::uint64_t> max_depth) {
      const auto run = [&](Cluster* cluster) {
        Runtime runtime({.threads = 1, .max_depth = max_depth});
        return verb(problem, {.method = method, .cluster = cluster}, runtime);
      };
      const Outcome alone = run(nullptr);
      Outcome first = search_on_ranks(2 + seed % 3, [&](Cluster& all) { return run(&all); })[0];
      EXPECT_EQ(first.status, alone.status);
      EXPECT_EQ(first.cost.generated, alone.cost.generated);
      EXPECT_EQ(first.farthest, alone.farthest);
      EXPECT_EQ(states_of(first), states_of(alone));
      return first;
    };

    const std::uint64_t depth = census.layers.size() - (census.complete ? 0 : 1);
    EXPECT_EQ(search(explore, Method::bfs, depth).layers, census.layers);
    const Outcome solved = search(solve, seed < 4 ? Method::bidirectional : Method::bfs, {});
    EXPECT_EQ(solved.status, census.length ? Status::solved : Status::unsolvable);
    EXPECT_EQ(solved.length, census.length.value_or(0));
    EXPECT_EQ(search(solve, Method::bfhs, {}).length, solved.length);
    if (census.length.value_or(99) <= 7) search(solve, Method::idastar, {});
    const bool has_bitmap = entry_of(Method::dense).objection({Verb::solve, problem, {}}).empty();
    if (has_bitmap && problem.domain->state_bound() <= 1e6) {
      EXPECT_EQ(search(explore, Method::dense, depth).layers, census.layers);
      EXPECT_EQ(search(solve, Method::dense, {}).length, solved.length);
    }

    search_on_ranks(2, [&](Cluster& all) {
      Runtime runtime({.threads = 1});
      Outcome planned = solve(problem, {.cluster = &all}, runtime);
      if (all.rank() == 0) {
        EXPECT_EQ(planned.status, solved.status);
        EXPECT_EQ(states_of(planned).size(), states_of(solved).size());
      }
      return planned;
    });
  }
}

using Search = Outcome (*)(const Problem&, const Request&, Runtime&);

// It stops at a depth limit, and goes on from the checkpoint on other threads.
void expect_as_alone_when_resumed(Search search, const Problem& problem) {
  constexpr int kRanks = 3;
  std::array<TemporaryWork, kRanks> places;
  const auto run = [&](const RuntimeSettings& settings) {
    return search_on_ranks(kRanks, [&](Cluster& all) {
      WorkFolder folder(places[all.rank()].folder().path() / "rank", "test",
                        [&](std::uint64_t value) { return all.least(value); });
      Runtime runtime(settings);
      return search(problem, {.method = Method::dense, .work_folder = &folder, .cluster = &all},
                    runtime);
    })[0];
  };
  ASSERT_EQ(run({.threads = 1, .max_depth = 9}).limit, Limit::depth);
  const Outcome resumed = run({.threads = 2});
  Runtime runtime({.threads = 2});
  const Outcome alone = search(problem, {.method = Method::dense}, runtime);
  EXPECT_EQ(resumed.status, alone.status);
  EXPECT_EQ(resumed.layers, alone.layers);
  EXPECT_EQ(resumed.farthest, alone.farthest);
  EXPECT_EQ(resumed.cost.generated, alone.cost.generated);
  EXPECT_EQ(states_of(resumed), states_of(alone));
}

std::unique_ptr<Puzzle> tokens_on_grid(const std::string& keys) {
  std::string config = "puzzle = 'tokens'\n" + keys + "\nedges = [";
  for (int cell = 0; cell < 36; ++cell) {
    if (cell % 6 != 0) absl::StrAppend(&config, "[", cell - 1, ",", cell, "],");
    if (cell >= 6) absl::StrAppend(&config, "[", cell - 6, ",", cell, "],");
  }
  return parse_puzzle(config + "]", "grid.toml").puzzle;
}

TEST(DenseOnRanks, EveryKernelResumesToTheAnswerOfASingleProcess) {
  for (const auto& puzzle :
       {tower(4, 11), tower(4, 9, "cyclic"), shipped("tiles/eight").puzzle,
        tokens_on_grid("start = [0, 2, 4, 7, 12, 24, 14]\ngoal = [35, 33, 31, 28, 23, 11, 21]"),
        tokens_on_grid("start = {a = [0, 2], b = [4, 7]}\ngoal = {a = [35, 33], b = [31, 28]}")}) {
    for (const Search search : {Search(solve), Search(explore)})
      expect_as_alone_when_resumed(search, puzzle->problem());
  }
}

TEST(PlannerOnRanks, ChoosesAsASingleProcessWould) {
  const auto method_for = [](Search search, const std::unique_ptr<Puzzle>& puzzle) {
    return search_on_ranks(2,
                           [&](Cluster& all) {
                             Runtime runtime({.threads = 1});
                             return search(puzzle->problem(), {.path = false, .cluster = &all},
                                           runtime);
                           })[0]
        .method;
  };
  EXPECT_EQ(method_for(solve, tower(3, 64)), "iterative");
  EXPECT_EQ(method_for(explore, tower(4, 12)), "dense");
  EXPECT_EQ(method_for(solve, tower(3, 60, "cyclic")), "symbolic");
  EXPECT_EQ(method_for(solve, shipped("tiles/fifteen").puzzle), "idastar");
}

INSTANTIATE_TEST_SUITE_P(Families, OnRanks, testing::ValuesIn(kFamilies));
INSTANTIATE_TEST_SUITE_P(Symmetric, OnRanks,
                         testing::Values(Family{"hanoi", symmetric_hanoi},
                                         Family{"tokens", symmetric_tokens}));

}  // namespace
}  // namespace geodesic
