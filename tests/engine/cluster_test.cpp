#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_cat.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <atomic>

#include "engine/cluster/owners.h"
#include "engine/model/errors.h"
#include "engine/plan/planner.h"
#include "engine/runtime/runtime.h"
#include "engine/work/work_folder.h"
#include "tests/engine/graph_domain.h"
#include "tests/engine/thread_ranks.h"

namespace geodesic {
namespace {

std::vector<std::uint64_t> expected_layers(const Arcs& arcs) {
  const std::vector<int> distances = plain_distances(arcs, 0);
  std::vector<std::uint64_t> layers(std::ranges::max(distances) + 1);
  for (const int distance : distances) {
    if (distance >= 0) ++layers[distance];
  }
  return layers;
}

// Graphs with few vertices would fit in one block of the owners, were these not far apart.
Arcs scattered(const Arcs& arcs, std::uint32_t stride) {
  Arcs wide(arcs.size() * stride);
  for (std::uint32_t from = 0; from < arcs.size(); ++from) {
    for (const std::uint32_t to : arcs[from]) wide[from * stride].push_back(to * stride);
  }
  return wide;
}

void expect_same_solution(const Problem& problem, Method method, int ranks, int threads,
                          int length) {
  Runtime alone({.threads = 1});
  const Outcome expected = solve(problem, {.method = method}, alone);
  for (const Outcome& outcome : search_on_ranks(ranks, [&](Cluster& cluster) {
         Runtime runtime({.threads = threads});
         return solve(problem, {.method = method, .cluster = &cluster}, runtime);
       })) {
    ASSERT_EQ(outcome.status, length < 0 ? Status::unsolvable : Status::solved);
    EXPECT_EQ(outcome.cost.expanded, expected.cost.expanded);
    EXPECT_EQ(outcome.cost.generated, expected.cost.generated);
    if (length < 0) continue;
    EXPECT_EQ(outcome.length, length);
    EXPECT_EQ(vertices_on(outcome.path), vertices_on(expected.path));
  }
}

TEST(Cluster, CountsThePlainLayers) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 4; ++trial) {
    SCOPED_TRACE(trial);
    const Arcs arcs = random_arcs(random, 50000, 200000, trial % 2 == 0);
    const std::vector<std::uint64_t> layers = expected_layers(arcs);
    const Problem problem = graph_problem(arcs, trial % 2 == 0, 1 + trial % 3 * 2, 0, 0);
    for (const Outcome& outcome : search_on_ranks(2 + trial * 2, [&](Cluster& cluster) {
           Runtime runtime({.threads = 1 + (trial + cluster.rank()) % 2});
           return explore(problem, {.cluster = &cluster}, runtime);
         })) {
      EXPECT_EQ(outcome.status, Status::complete);
      EXPECT_EQ(outcome.layers, layers);
    }
  }
}

TEST(Cluster, FindsThePathOfASingleProcess) {
  std::mt19937 random(2);
  int unsolvable = 0;
  for (int trial = 0; trial < 24; ++trial) {
    SCOPED_TRACE(trial);
    const bool reversible = trial % 2 == 0;
    const std::size_t vertices = 2 + random() % 150;
    const Arcs arcs = scattered(random_arcs(random, vertices, vertices * 2, reversible), 100);
    const std::uint32_t goal = random() % vertices * 100;
    const int length = plain_distances(arcs, 0)[goal];
    unsolvable += length < 0 ? 1 : 0;
    Problem problem = graph_problem(arcs, reversible, 1 + trial % 3, 0, goal);
    if (trial % 5 == 0) {
      problem.is_goal = [goal](StateView state) { return state.back() == goal; };
      problem.list_goals = [only = *problem.goal](const StateVisitor& visit, Runtime&) {
        visit(only);
      };
      problem.goal.reset();
    }
    for (const Method method : {Method::bfs, Method::bidirectional})
      expect_same_solution(problem, method, 2 + trial % 3, 1, length);
  }
  EXPECT_GT(unsolvable, 1);
}

// The whole history passes Sweep::kHistoryBytes, though no rank's part does. A state is larger than
// a parcel.
TEST(Cluster, ForgetsLayersWhenASingleProcessWould) {
  std::mt19937 random(3);
  const Arcs arcs = random_arcs(random, 1000, 1500, true);
  const std::vector<int> distances = plain_distances(arcs, 0);
  const auto farthest = std::ranges::max_element(distances);
  const Problem problem = graph_problem(arcs, true, 5000, 0, farthest - distances.begin());
  expect_same_solution(problem, Method::bfs, 3, 2, *farthest);
}

// Expands as `domain` does, and fails after a given number of batches.
class FailingDomain final : public Domain {
 public:
  FailingDomain(const Domain& domain, int batches, std::function<void()> fail)
      : domain_(domain), batches_(batches), fail_(std::move(fail)) {}

  const Layout& layout() const override { return domain_.layout(); }
  bool reversible() const override { return domain_.reversible(); }
  double state_bound() const override { return domain_.state_bound(); }
  void expand(StateBatch states, Direction direction, Children& children) const override {
    domain_.expand(states, direction, children);
    if (--batches_ == 0) fail_();
  }

 private:
  const Domain& domain_;
  mutable std::atomic<int> batches_;
  std::function<void()> fail_;
};

TEST(Cluster, AllStopWithTrueLayersWhenOneRankMeetsALimit) {
  std::mt19937 random(4);
  const Arcs arcs = random_arcs(random, 60000, 150000, true);
  const std::vector<std::uint64_t> layers = expected_layers(arcs);
  const Problem whole = graph_problem(arcs, true, 4, 0, 0);
  for (int trial = 0; trial < 16; ++trial) {
    SCOPED_TRACE(trial);
    const int ranks = 2 + trial % 3;
    const Limit limit = trial % 2 == 0 ? Limit::memory : Limit::time;
    for (const Outcome& outcome : search_on_ranks(ranks, [&](Cluster& cluster) {
           Runtime runtime({.threads = 1 + trial / 8});
           Problem problem = whole;
           // Memory may run out anywhere: while states are sent or received, or between layers.
           Reservation taken(runtime.memory());
           const bool fails = cluster.rank() == trial % ranks;
           if (fails && limit == Limit::memory)
             taken.resize(runtime.memory().available() - trial * 100'000);
           if (fails && limit == Limit::time) {
             problem.domain = std::make_shared<FailingDomain>(
                 *whole.domain, 1 + trial / 2, [] { throw LimitReached(Limit::time); });
           }
           return explore(problem, {.cluster = &cluster}, runtime);
         })) {
      EXPECT_EQ(outcome.status, Status::limit);
      EXPECT_EQ(outcome.limit, limit);
      ASSERT_LE(outcome.layers.size(), layers.size());
      EXPECT_TRUE(std::equal(outcome.layers.begin(), outcome.layers.end(), layers.begin()));
    }
  }
}

// Each run ends at a depth limit, or when one rank fails; the next goes on from the checkpoint.
TEST(Cluster, ResumesToThePathOfASingleProcess) {
  std::mt19937 random(5);
  for (const bool reversible : {true, false}) {
    const Arcs arcs = random_arcs(random, 20000, reversible ? 50000 : 100000, reversible);
    const std::vector<int> distances = plain_distances(arcs, 0);
    const auto farthest = std::ranges::max_element(distances);
    ASSERT_GT(*farthest, 5);
    const Problem whole = graph_problem(arcs, reversible, 1, 0, farthest - distances.begin());
    Runtime alone({.threads = 1});
    const Outcome expected = solve(whole, {.method = Method::bfs}, alone);
    const auto folder =
        std::filesystem::path(testing::TempDir()) / absl::StrCat("ranks-", getpid());
    const absl::Cleanup remove = [&] { std::filesystem::remove_all(folder); };
    const auto run = [&](std::optional<std::uint64_t> max_depth, int batches) {
      return search_on_ranks(3, [&](Cluster& cluster) {
        WorkFolder work(folder / std::to_string(cluster.rank()), "graph",
                        [&](std::uint64_t value) { return cluster.least(value); });
        Runtime runtime({.threads = 1, .max_depth = max_depth});
        Problem problem = whole;
        problem.domain = std::make_shared<FailingDomain>(
            *whole.domain, cluster.rank() == 1 ? batches : -1, [] { throw std::bad_alloc(); });
        return solve(problem, {.method = Method::bfs, .work_folder = &work, .cluster = &cluster},
                     runtime);
      })[0];
    };
    EXPECT_EQ(run(2, -1).limit, Limit::depth);
    EXPECT_EQ(run(*farthest / 2, -1).limit, Limit::depth);
    const Outcome failed = run({}, 1);
    EXPECT_EQ(failed.limit, Limit::memory);
    EXPECT_GT(failed.lower_bound, *farthest / 2);
    const Outcome resumed = run({}, -1);
    ASSERT_EQ(resumed.length, *farthest);
    EXPECT_EQ(resumed.cost.generated, expected.cost.generated);
    EXPECT_EQ(vertices_on(resumed.path), vertices_on(expected.path));
  }
}

TEST(Cluster, AnErrorReachesEveryRankAndTheyCanGoOn) {
  on_ranks(3, [](Cluster& cluster) {
    try {
      if (cluster.rank() == 1) throw InputError("no such file");
      cluster.least(0);
      ADD_FAILURE() << "a round ended without rank 1";
    } catch (const InputError& error) {
      EXPECT_STREQ(error.what(), cluster.rank() == 1 ? "no such file" : "rank 1: no such file");
      cluster.leave(std::current_exception());
    }
    EXPECT_EQ(cluster.sum({1, static_cast<Word>(cluster.rank())}), (Parcel{3, 3}));
    if (cluster.rank() != 2) {
      EXPECT_THROW(cluster.least(0), std::runtime_error);
    }
    cluster.leave(nullptr);
  });
}

TEST(Cluster, ASenderWaitsForASlowReceiver) {
  std::atomic<std::size_t> sent = 0;
  on_ranks(2, [&](Cluster& cluster) {
    std::size_t received = 0;
    const auto take = [&](std::span<Word> parcel) {
      if (parcel.empty()) return;
      EXPECT_LE(sent, ++received + Cluster::kMostUndelivered);
    };
    for (; cluster.rank() == 0 && sent < 500; ++sent) cluster.send(1, {7}, take);
    cluster.send_last({{}, {}});
    cluster.receive_rest(take);
    cluster.end_round();
    EXPECT_EQ(received, cluster.rank() == 1 ? 500 : 0);
  });
}

TEST(Owners, ShareStatesEvenlyAndKeepNeighboursTogether) {
  const Layout layout(16, 4);
  for (const int ranks : {2, 3, 64}) {
    const Owners owners(layout, ranks);
    std::vector<int> loads(ranks);
    for (Word block = 0; block < 64000; ++block) {
      const int owner = owners.of(State{block << 15});
      ++loads.at(owner);
      ASSERT_EQ(owners.of(State{block << 15 | 32767}), owner);
      const int rank = static_cast<int>(block % ranks);
      ASSERT_EQ(owners.foreign_to(rank)(block << 15), owner != rank);
    }
    EXPECT_LT(std::ranges::max(loads), 1.05 * 64000 / ranks);
  }
}

}  // namespace
}  // namespace geodesic
