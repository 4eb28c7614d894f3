// Searches that use symmetry against those that do not, and against plain breadth-first search.

#include <gmock/gmock.h>

#include <set>

#include "engine/breadth_first/driver.h"
#include "engine/breadth_first/hashed/hashed_sweep.h"
#include "engine/model/errors.h"
#include "engine/plan/planner.h"
#include "engine/symmetry/symmetry.h"
#include "puzzles/api/load.h"
#include "puzzles/graph/automorphisms.h"
#include "tests/engine/thread_ranks.h"
#include "tests/puzzles/samples.h"
#include "tests/puzzles/shorthand.h"

namespace geodesic {
namespace {

constexpr unsigned kSymmetrySeeds = 48;

Position relabelled(const Position& position, const Relabelling& by) {
  Position image(position.size());
  for (std::size_t at = 0; at < image.size(); ++at) image[by.variable(at)] = by.value(position[at]);
  return image;
}

// Uses the whole group, even where explore() would find that it does not pay.
Outcome explore_by_orbits(const Problem& problem, Runtime& runtime) {
  const Symmetry symmetry(problem.domain->layout(),
                          problem.symmetries({&problem.start, 1}, runtime));
  Outcome outcome;
  try {
    LayeredSearch(problem, hashed_sweeps(*problem.domain, symmetry, runtime), runtime, outcome)
        .explore(Request().most_farthest);
  } catch (const LimitReached& reached) {
    outcome.limit = reached.limit();
  }
  return outcome;
}

using Symmetric = testing::TestWithParam<Family>;

TEST_P(Symmetric, GeneratorsFixTheStartAndPreserveMoves) {
  Runtime runtime({.threads = 1});
  for (unsigned seed = 0; seed < kSymmetrySeeds; ++seed) {
    SCOPED_TRACE(seed);
    const Sample sample = GetParam().make(seed);
    const Problem problem = sample.puzzle->problem();
    const std::vector<Relabelling> generators = problem.symmetries({&problem.start, 1}, runtime);
    ASSERT_FALSE(generators.empty());
    for (const Relabelling& generator : generators) {
      EXPECT_EQ(relabelled(sample.start, generator), sample.start);
      Position position = sample.start;
      for (unsigned walked = 0; walked < 12; ++walked) {
        const std::vector<Step> steps = sample.steps_from(position);
        std::set<Position> moved_first;
        std::set<Position> relabelled_first;
        for (const Step& step : steps) moved_first.insert(relabelled(step.after, generator));
        for (const Step& step : sample.steps_from(relabelled(position, generator))) {
          relabelled_first.insert(step.after);
        }
        ASSERT_EQ(moved_first, relabelled_first);
        if (!steps.empty()) position = steps[(seed + 7 * walked) % steps.size()].after;
      }
    }
  }
}

TEST_P(Symmetric, CensusIsTheRealPuzzlesForLessWork) {
  unsigned reduced[2] = {};  // by whether states are wide
  for (unsigned seed = 0; seed < kSymmetrySeeds; ++seed) {
    SCOPED_TRACE(seed);
    const Sample sample = GetParam().make(seed);
    const Census census = plain_search(sample);
    const Problem problem = sample.puzzle->problem();
    Runtime runtime(
        {.threads = 1 + seed % 3, .max_depth = census.layers.size() - (census.complete ? 0 : 1)});
    EXPECT_EQ(explore(problem, {}, runtime).layers, census.layers);
    const Outcome on = explore_by_orbits(problem, runtime);
    const Outcome off = explore(problem, {.method = Method::bfs, .symmetry = false}, runtime);
    EXPECT_EQ(on.layers, census.layers);
    EXPECT_EQ(on.states, census.depths.size());
    EXPECT_EQ(on.status, off.status);
    EXPECT_EQ(on.farthest, off.farthest);
    if (on.cost.expanded < off.cost.expanded) ++reduced[problem.domain->words() > 1 ? 1 : 0];
  }
  EXPECT_GE(reduced[0], kSymmetrySeeds / 3);
  EXPECT_GE(reduced[1], kSymmetrySeeds / 8);
}

TEST_P(Symmetric, SolutionsAreTheRealPuzzlesForLessWork) {
  unsigned reduced = 0;
  for (unsigned seed = 0; seed < kSymmetrySeeds; ++seed) {
    SCOPED_TRACE(seed);
    const Sample sample = GetParam().make(seed);
    const Census census = plain_search(sample);
    Runtime runtime({.threads = 1 + seed % 3});
    for (const Method method : {Method::bfs, Method::bidirectional}) {
      const Solution on = sample.puzzle->solve({.method = method}, runtime);
      const Solution off = sample.puzzle->solve({.method = method, .symmetry = false}, runtime);
      EXPECT_EQ(on.outcome.status, census.length ? Status::solved : Status::unsolvable);
      EXPECT_EQ(moves_of(on).size(), census.length.value_or(0));
      EXPECT_EQ(moves_of(on), moves_of(off));
      if (on.outcome.cost.expanded < off.outcome.cost.expanded) ++reduced;
    }
  }
  EXPECT_GE(reduced, kSymmetrySeeds / 6);
}

INSTANTIATE_TEST_SUITE_P(Families, Symmetric,
                         testing::Values(Family{"hanoi", symmetric_hanoi},
                                         Family{"tokens", symmetric_tokens}),
                         testing::PrintToStringParamName());

TEST(PegSymmetry, SavesFiveSixthsOnAnyNumberOfThreads) {
  const Problem problem = tower(4, 10)->problem();
  const auto census = [&](int threads, bool symmetry) {
    Runtime runtime({.threads = threads});
    return explore(problem, {.method = Method::bfs, .symmetry = symmetry}, runtime);
  };
  const Outcome off = census(1, false);
  for (const int threads : {1, 2, 5}) {
    const Outcome on = census(threads, true);
    EXPECT_EQ(on.layers, off.layers);
    EXPECT_EQ(on.farthest, off.farthest);
    EXPECT_EQ(on.cost.expanded, ((1 << 20) + 3 * (1 << 10) + 2) / 6);  // by Burnside's lemma
  }
}

// So many layers are forgotten, and found again from states that the group does not fix.
TEST(PegSymmetry, RecoversAPathWithoutHistory) {
  Runtime runtime({.threads = 2});
  EXPECT_EQ(moves_of(tower(4, 12)->solve({.method = Method::bfs}, runtime)).size(), 81);
}

TEST(Automorphisms, RespectDirectionAndColourAfterASearchWasGivenUp) {
  Runtime runtime({.threads = 1});
  const auto no_arcs = [](Vertex) { return std::span<const Vertex>(); };
  EXPECT_LT(find_automorphisms(std::vector<std::uint64_t>(40'000), no_arcs, false, runtime).size(),
            100);

  const std::vector<Vertex> next = {1, 2, 3, 4, 5, 0};
  const auto order = [&](const std::vector<std::uint64_t>& colours) {
    std::vector<Relabelling> generators;
    const auto cycle = [&](Vertex vertex) { return std::span(&next[vertex], 1); };
    for (const Permutation& each : find_automorphisms(colours, cycle, true, runtime)) {
      generators.push_back({each, {}});
    }
    return Symmetry(Layout(6, 2), generators).order();
  };
  EXPECT_EQ(order({0, 0, 0, 0, 0, 0}), 6);
  EXPECT_EQ(order({7, 0, 0, 7, 0, 0}), 2);
  EXPECT_EQ(order({7, 0, 0, 0, 0, 0}), 1);
}

TEST(SymmetryOnRanks, AllMustFindTheSameGroup) {
  const Problem problem =
      parse_puzzle("puzzle = 'hanoi'\npegs = 4\ndisks = 5", "").puzzle->problem();
  on_ranks(3, [&](Cluster& cluster) {
    Runtime runtime({.threads = 1});
    try {
      explore(problem, {.symmetry = cluster.rank() == 1, .cluster = &cluster}, runtime);
      ADD_FAILURE() << "rank " << cluster.rank() << " gave an answer";
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), testing::HasSubstr("the ranks find different symmetries"));
      cluster.leave(std::current_exception());
    }
  });
}

}  // namespace
}  // namespace geodesic
