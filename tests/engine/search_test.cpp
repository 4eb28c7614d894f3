#include <gtest/gtest.h>

#include <algorithm>

#include "engine/guided/guided.h"
#include "engine/model/errors.h"
#include "engine/plan/planner.h"
#include "tests/engine/graph_domain.h"

namespace geodesic {
namespace {

constexpr std::array kMethods{Method::bfs, Method::bidirectional, Method::idastar, Method::astar};

Outcome solve_with(const Problem& problem, Method method, RuntimeSettings settings) {
  Runtime runtime(std::move(settings));
  return solve(problem, {.method = method}, runtime);
}

Outcome explore_with(const Problem& problem, RuntimeSettings settings) {
  Runtime runtime(std::move(settings));
  return explore(problem, {}, runtime);
}

// Admissible, but neither consistent nor zero only at the goal.
class RaggedHeuristic final : public Heuristic {
 public:
  explicit RaggedHeuristic(std::vector<int> to_goal) : to_goal_(std::move(to_goal)) {}

  Estimate estimate(StateView state) const override {
    const int distance = to_goal_[state.back()];
    if (distance < 0) return state.back() % 3 == 0 ? kDeadEnd : 1;
    return static_cast<Estimate>(state.back() * 7 % (distance + 1));
  }

 private:
  std::vector<int> to_goal_;
};

void expect_walk(const Outcome& outcome, const Arcs& arcs, std::uint32_t goal, int length) {
  ASSERT_EQ(outcome.status, Status::solved);
  EXPECT_EQ(outcome.length, length);
  EXPECT_TRUE(outcome.optimal);
  const std::vector<std::uint32_t> walk = vertices_on(outcome.path);
  ASSERT_EQ(walk.size(), length + 1);
  EXPECT_EQ(walk.front(), 0);
  EXPECT_EQ(walk.back(), goal);
  for (int step = 0; step < length; ++step) {
    ASSERT_NE(std::ranges::count(arcs[walk[step]], walk[step + 1]), 0) << "step " << step;
  }
}

Arcs corridor(std::uint32_t vertices) {
  Arcs arcs(vertices);
  for (std::uint32_t vertex = 1; vertex < vertices; ++vertex) {
    arcs[vertex - 1].push_back(vertex);
    arcs[vertex].push_back(vertex - 1);
  }
  return arcs;
}

TEST(Search, EveryMethodAgreesWithPlainSearchOnAnyNumberOfThreads) {
  std::mt19937 random(1);
  int unsolvable = 0;
  for (int trial = 0; trial < 120; ++trial) {
    SCOPED_TRACE(trial);
    const bool reversible = trial % 2 == 0;
    const std::size_t vertices = trial < 8 ? 40000 : 2 + random() % 300;
    const Arcs arcs = random_arcs(random, vertices, vertices * (2 + trial % 5) / 2, reversible);
    const std::uint32_t goal = random() % vertices;
    const int length = plain_distances(arcs, 0)[goal];
    unsolvable += length < 0 ? 1 : 0;
    Problem problem = graph_problem(arcs, reversible, 1 + trial % 3 * 3, 0, goal);
    if (trial % 4 != 0) {
      auto ragged = std::make_shared<RaggedHeuristic>(plain_distances(reversed(arcs), goal));
      problem.heuristics = {{"ragged", [ragged](Runtime&) { return ragged; }}};
    }

    for (const Method method : kMethods) {
      const Outcome serial = solve_with(problem, method, {.threads = 1});
      const Outcome parallel = solve_with(problem, method, {.threads = 2 + trial % 3});
      EXPECT_EQ(parallel.status, serial.status);
      EXPECT_EQ(parallel.cost.generated, serial.cost.generated);
      if (length < 0) {
        EXPECT_EQ(serial.status, Status::unsolvable);
        continue;
      }
      expect_walk(serial, arcs, goal, length);
      EXPECT_EQ(vertices_on(parallel.path), vertices_on(serial.path));
    }
  }
  EXPECT_GT(unsolvable, 10);
}

TEST(Search, ExploreCountsThePlainLayers) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 24; ++trial) {
    const std::size_t vertices = trial < 6 ? 100000 : 1 + random() % 500;
    const Arcs arcs = random_arcs(random, vertices, vertices * 3, trial % 2 == 0);
    const std::vector<int> distances = plain_distances(arcs, 0);
    std::vector<std::uint64_t> layers(std::ranges::max(distances) + 1);
    for (const int distance : distances) {
      if (distance >= 0) ++layers[distance];
    }
    const Outcome outcome = explore_with(graph_problem(arcs, trial % 2 == 0, 1 + trial % 3, 0, 0),
                                         {.threads = 1 + trial % 4});
    ASSERT_EQ(outcome.status, Status::complete);
    EXPECT_EQ(outcome.layers, layers);
    EXPECT_EQ(outcome.radius, layers.size() - 1);
    EXPECT_EQ(outcome.farthest.at(0).back(),
              std::ranges::max_element(distances) - distances.begin());
  }
}

TEST(Search, RecoversAPathWhoseLayersWereForgotten) {
  // Wide enough that the layers pass Sweep::kHistoryBytes.
  const Arcs arcs = corridor(40000);
  const Problem problem = graph_problem(arcs, true, 300, 0, 39999);
  for (const Method method : {Method::bfs, Method::bidirectional}) {
    const Outcome outcome = solve_with(problem, method, {.threads = 2});
    expect_walk(outcome, arcs, 39999, 39999);
    EXPECT_GT(outcome.cost.expanded, 60000);
  }
}

TEST(Search, IdaStarFindsASolutionDeeperThanOneDescent) {
  const Arcs arcs = corridor(700);
  expect_walk(solve_with(graph_problem(arcs, true, 1, 0, 699), Method::idastar, {}), arcs, 699,
              699);
}

TEST(Search, FindsTheNearestOfSeveralGoals) {
  const Arcs arcs = corridor(50);
  Problem problem = graph_problem(arcs, true, 1, 0, 0);
  problem.goal.reset();
  problem.is_goal = [](StateView state) { return state[0] % 10 == 7; };
  for (const Method method : {Method::automatic, Method::bfs, Method::idastar, Method::astar}) {
    expect_walk(solve_with(problem, method, {}), arcs, 7, 7);
  }
  EXPECT_THROW(solve_with(problem, Method::bidirectional, {}), InputError);
}

TEST(Limits, DepthAllowsExactlyThatManyMoves) {
  const Problem problem = graph_problem(corridor(30), true, 1, 0, 20);
  for (const Method method : kMethods) {
    EXPECT_EQ(solve_with(problem, method, {.max_depth = 20}).length, 20);
    const Outcome outcome = solve_with(problem, method, {.max_depth = 19});
    EXPECT_EQ(outcome.status, Status::limit);
    EXPECT_EQ(outcome.limit, Limit::depth);
    EXPECT_EQ(outcome.lower_bound, 20);
  }
  EXPECT_EQ(explore_with(problem, {.max_depth = 3}).layers, std::vector<std::uint64_t>(4, 1));
}

TEST(Limits, GreedySearchProvesNothingAboutADepth) {
  // The estimates lure it to vertex 4 the long way round, from where the goal is too deep.
  const Arcs arcs{{1, 2}, {4}, {3}, {4}, {5}, {6}, {}};
  class Luring final : public Heuristic {
    Estimate estimate(StateView state) const override { return state[0] == 1 ? 3 : 0; }
  };
  Problem problem = graph_problem(arcs, false, 1, 0, 6);
  problem.heuristics = {{"luring", [](Runtime&) { return std::make_shared<Luring>(); }}};
  Runtime runtime({.threads = 1, .max_depth = 4});
  Outcome outcome;
  find_any_path(problem, {}, runtime, outcome);
  EXPECT_NE(outcome.status, Status::unsolvable);
  EXPECT_LE(outcome.lower_bound, 4);
  EXPECT_EQ(solve(problem, {.method = Method::astar}, runtime).length, 4);
}

TEST(Limits, AnInterruptOrTheClockIsNeverUnsolvable) {
  const Problem problem = graph_problem(Arcs{{1}, {0}, {}}, true, 1, 0, 2);
  const std::atomic<bool> interrupt = true;
  for (const Method method : kMethods) {
    EXPECT_EQ(solve_with(problem, method, {.interrupt = &interrupt}).limit, Limit::interrupt);
    const Outcome late = solve_with(problem, method, {.time_limit = std::chrono::seconds(0)});
    EXPECT_EQ(late.status, Status::limit);
    EXPECT_EQ(late.limit, Limit::time);
  }
}

TEST(Limits, MemoryKeepsTheFinishedLayersAndIsGivenBack) {
  std::mt19937 random(3);
  const Problem problem = graph_problem(random_arcs(random, 200000, 500000, true), true, 8, 0, 0);
  const Outcome whole = explore_with(problem, {});
  Runtime runtime({.threads = 3});
  const Reservation taken(runtime.memory(), runtime.memory().available() - (2 << 20));
  const Outcome part = explore(problem, {}, runtime);
  EXPECT_EQ(part.limit, Limit::memory);
  ASSERT_GT(part.layers.size(), 2);
  EXPECT_TRUE(std::equal(part.layers.begin(), part.layers.end(), whole.layers.begin()));
  EXPECT_EQ(runtime.memory().used(), taken.bytes());
}

TEST(Limits, IdaStarChargesItsTrailsToTheBudget) {
  // Exact estimates lead straight down, so the table stays small while the trail takes 8 MB.
  const Arcs arcs = corridor(2000);
  class Exact final : public Heuristic {
    Estimate estimate(StateView state) const override { return 1999 - state.back(); }
  };
  Problem problem = graph_problem(arcs, true, 500, 0, 1999);
  problem.heuristics = {{"exact", [](Runtime&) { return std::make_shared<Exact>(); }}};
  expect_walk(solve_with(problem, Method::idastar, {}), arcs, 1999, 1999);
  Runtime runtime({.threads = 1});
  const Reservation taken(runtime.memory(), runtime.memory().available() - (14 << 20));
  EXPECT_EQ(solve(problem, {.method = Method::idastar}, runtime).limit, Limit::memory);
  EXPECT_EQ(runtime.memory().used(), taken.bytes());
}

TEST(Limits, IdaStarSaysWhenItCannotProveUnsolvability) {
  std::mt19937 random(4);
  Arcs arcs = random_arcs(random, 100000, 300000, true);
  arcs.emplace_back();
  std::string notices;
  Runtime runtime({.threads = 1, .max_depth = 7, .on_notice = [&](const std::string& line) {
                     notices += line;
                   }});
  const Reservation taken(runtime.memory(), runtime.memory().available() - (1 << 20));
  const Outcome outcome =
      solve(graph_problem(arcs, true, 1, 0, 100000), {.method = Method::idastar}, runtime);
  EXPECT_EQ(outcome.status, Status::limit);
  EXPECT_NE(notices.find("may never prove"), std::string::npos);
}

TEST(Search, RefusesAMalformedProblemInsteadOfCallingItUnsolvable) {
  const Problem sound{std::make_shared<GraphDomain>(Arcs{{1}, {0}}, true, 1), {0}, State{1}};
  EXPECT_EQ(solve_with(sound, Method::bfs, {}).length, 1);
  const std::vector<void (*)(Problem&)> slips{
      [](Problem& problem) { problem.domain = nullptr; },
      [](Problem& problem) {
        problem.start = {0, 0};
      },
      [](Problem& problem) { problem.goal = std::nullopt; },
      [](Problem& problem) { problem.is_goal = [](StateView) { return true; }; },
      [](Problem& problem) { problem.goal = State{~0U}; },
      [](Problem& problem) { problem.goal = State{Word{1} << 40}; }};
  for (const auto slip : slips) {
    Problem problem = sound;
    slip(problem);
    EXPECT_THROW(solve_with(problem, Method::bfs, {}), InputError);
  }
  EXPECT_THROW(explore_with({sound.domain, {}}, {}), InputError);
}

TEST(Search, TakesOrRefusesTheEdgesOfARequest) {
  Problem problem{std::make_shared<GraphDomain>(Arcs{{1}, {0}}, true, 1), {0}, State{1}};
  Runtime runtime;
  const Outcome census = explore(problem, {.most_farthest = 0}, runtime);
  EXPECT_EQ(census.states, 2);
  EXPECT_TRUE(census.farthest.empty());
  EXPECT_THROW(Runtime({.threads = 0}), InputError);

  // Its variable has more values than a rule can test.
  problem.rules = [] { return std::vector<Rule>{{{}, {{0, 0, 1}}}, {{}, {{0, 1, 0}}}}; };
  for (const Method method : {Method::dense, Method::symbolic, Method::stubborn}) {
    EXPECT_THROW(solve_with(problem, method, {}), InputError);
  }
  EXPECT_EQ(solve_with(problem, Method::automatic, {}).length, 1);
}

}  // namespace
}  // namespace geodesic
