// Every family on several ranks, against plain breadth-first search and against a single process.

#include <gtest/gtest.h>

#include "tests/engine/thread_ranks.h"
#include "tests/puzzles/samples.h"
#include "tests/puzzles/shorthand.h"

namespace geodesic {
namespace {

using OnRanks = testing::TestWithParam<Family>;

TEST_P(OnRanks, AnswersAreThePlainOnes) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    SCOPED_TRACE(seed);
    const Sample sample = GetParam().make(seed);
    const Census census = plain_search(sample);
    const Problem problem = sample.puzzle->problem();
    const auto search = [&](auto verb, Method method, std::optional<std::uint64_t> max_depth) {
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
  }
}

INSTANTIATE_TEST_SUITE_P(Families, OnRanks, testing::ValuesIn(kFamilies));
INSTANTIATE_TEST_SUITE_P(Symmetric, OnRanks,
                         testing::Values(Family{"hanoi", symmetric_hanoi},
                                         Family{"tokens", symmetric_tokens}));

}  // namespace
}  // namespace geodesic
