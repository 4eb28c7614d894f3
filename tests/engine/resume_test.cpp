#include <gmock/gmock.h>

#include <system_error>

#include "engine/breadth_first/driver.h"
#include "engine/breadth_first/hashed/hashed_sweep.h"
#include "engine/plan/portfolio.h"
#include "engine/symmetry/symmetry.h"
#include "engine/work/work_folder.h"
#include "tests/engine/graph_domain.h"
#include "tests/engine/work_test.h"

// A search that is stopped and resumed must end as one that never had a folder.

namespace geodesic {
namespace {

using Search = Outcome (*)(const Problem&, const Request&, Runtime&);

auto answer_of(const Outcome& outcome) {
  return std::tuple(outcome.status, outcome.length, outcome.lower_bound, outcome.proof,
                    outcome.layers, outcome.states, outcome.radius, outcome.farthest,
                    outcome.cost.expanded, outcome.cost.generated,
                    outcome.path ? vertices_on(outcome.path) : std::vector<std::uint32_t>());
}

Problem random_problem(unsigned seed, std::size_t vertices) {
  std::mt19937 random(seed);
  const bool reversible = seed % 2 == 0;
  const Arcs arcs = random_arcs(random, vertices, vertices * (reversible ? 1.2 : 2), reversible);
  return graph_problem(arcs, reversible, 1 + seed % 3, random() % vertices, random() % vertices);
}

// A hashed sweep that keeps no history, so that paths are bridged, and that is soon interrupted.
class FrailSweep final : public Sweep {
 public:
  FrailSweep(std::unique_ptr<Sweep> inner, bool stops) : inner_(std::move(inner)), stops_(stops) {}

  std::uint64_t advance() override {
    if (stops_ && has_saved_) throw LimitReached(Limit::interrupt);
    return inner_->advance();
  }
  std::vector<State> least_in_front(std::size_t count, const Test& test) const override {
    return inner_->least_in_front(count, test);
  }
  std::optional<State> meeting_with(const Sweep& other) const override {
    return inner_->meeting_with(*static_cast<const FrailSweep&>(other).inner_);
  }
  bool has_history() const override { return false; }
  State least_in_layer(std::uint64_t /*depth*/, std::vector<State> /*candidates*/) const override {
    throw std::logic_error("it has no history");
  }
  std::optional<Snapshot> save(WorkFolder& folder) override {
    has_saved_ = true;
    return inner_->save(folder);
  }

 private:
  std::unique_ptr<Sweep> inner_;
  bool stops_;
  bool has_saved_ = false;
};

class Resume : public WorkTest {
 protected:
  Outcome run(Search search, const Problem& problem, Method method, RuntimeSettings settings = {}) {
    WorkFolder folder(place(), "puzzle");
    notices_.clear();
    settings.on_notice = [&](const std::string& line) { notices_ += line + "\n"; };
    Runtime runtime(std::move(settings));
    return search(problem, {.method = method, .work_folder = &folder}, runtime);
  }

  static Outcome unbroken(Search search, const Problem& problem, Method method,
                          std::optional<std::uint64_t> max_depth = std::nullopt) {
    Runtime runtime({.max_depth = max_depth});
    return search(problem, {.method = method}, runtime);
  }

  void begin_anew() const { std::filesystem::remove_all(place()); }
  const std::string& notices() const { return notices_; }

 private:
  std::string notices_;
};

const std::pair<Search, Method> kSearches[] = {
    {explore, Method::bfs}, {solve, Method::bfs}, {solve, Method::bidirectional}};

TEST_F(Resume, GoesOnFromEveryDepthOnAnyThreads) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    const Problem problem = random_problem(seed, seed == 2 ? 70'000 : 300);
    for (const auto& [search, method] : kSearches) {
      begin_anew();
      const Outcome expected = unbroken(search, problem, method);
      Outcome outcome;
      for (std::uint64_t depth = 1; outcome.status == Status::limit; depth += 1 + depth % 3) {
        outcome = run(search, problem, method, {.threads = 1 + depth % 2, .max_depth = depth});
        ASSERT_EQ(notices().find("resuming at depth") != std::string::npos, depth > 1);
      }
      ASSERT_TRUE(answer_of(outcome) == answer_of(expected)) << seed;
      ASSERT_TRUE(answer_of(run(search, problem, method)) == answer_of(expected)) << seed;
      EXPECT_THAT(notices(), testing::HasSubstr("resuming a finished search"));
    }
  }
}

TEST_F(Resume, ALowerDepthLimitIsKeptAndSoIsTheCheckpoint) {
  const Problem problem = random_problem(0, 300);
  for (const auto& [search, method] : kSearches) {
    begin_anew();
    run(search, problem, method);
    const Contents finished = contents();
    for (std::uint64_t depth = 0; depth < 25; ++depth) {
      ASSERT_TRUE(answer_of(run(search, problem, method, {.max_depth = depth})) ==
                  answer_of(unbroken(search, problem, method, depth)));
    }
    EXPECT_EQ(contents(), finished);
  }
}

TEST_F(Resume, SurvivesAFullDiskAtEveryWrite) {
  for (unsigned seed = 0; seed < 2; ++seed) {
    const Problem problem = random_problem(seed, 700);
    for (const auto& [search, method] : {kSearches[0], kSearches[2]}) {
      const Outcome expected = unbroken(search, problem, method);
      bool has_failed = true;
      for (std::int64_t calls = 0; has_failed; ++calls) {
        begin_anew();
        fill_disk_after(calls);
        try {
          run(search, problem, method, {.threads = 1, .max_depth = 3});
          run(search, problem, method, {.threads = 1});
          has_failed = false;
          EXPECT_GT(calls, 20);
        } catch (const std::system_error& error) {
          ASSERT_EQ(error.code(), std::errc::no_space_on_device);
        }
        make_room();
        ASSERT_TRUE(answer_of(run(search, problem, method, {.threads = 1})) == answer_of(expected));
        ASSERT_EQ(contents().size(), 3);
      }
    }
  }
}

TEST_F(Resume, GoesOnWhileAPathIsTraced) {
  constexpr std::uint32_t kVertices = 3000;
  Arcs ring(kVertices);
  for (std::uint32_t at = 0; at < kVertices; ++at) {
    for (const std::uint32_t step : {1U, 2U, 3U}) ring[at].push_back((at + step) % kVertices);
  }
  const Problem problem = graph_problem(ring, false, 1, 0, 1000);
  const Symmetry none(problem.domain->layout());
  const auto attempt = [&](WorkFolder* folder) {
    const auto search = [&](Runtime& runtime, Outcome& outcome) {
      const SweepMaker hashed = hashed_sweeps(*problem.domain, none, runtime);
      const auto frail = [&](const SweepPlan& plan, Cost& cost) {
        return std::make_unique<FrailSweep>(hashed(plan, cost), folder != nullptr);
      };
      LayeredSearch(problem, frail, runtime, outcome, folder)
          .solve(LayeredSearch::Ends::both, true);
    };
    Runtime runtime({.threads = 1});
    return run_attempt({"bidirectional", search}, runtime);
  };
  const Outcome expected = attempt(nullptr);
  ASSERT_EQ(expected.length, 334);
  Outcome outcome;
  int stops_in_tracing = 0;
  while (outcome.status == Status::limit) {
    WorkFolder folder(place(), "puzzle");
    outcome = attempt(&folder);
    if (outcome.limit && outcome.lower_bound == expected.length) ++stops_in_tracing;
  }
  EXPECT_TRUE(answer_of(outcome) == answer_of(expected));
  EXPECT_GT(stops_in_tracing, 5);
}

TEST_F(Resume, DiskGoesOnFromACheckpointOfBfs) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    const Problem problem = random_problem(seed, 2000);
    for (const auto& [search, method] : {kSearches[0], kSearches[2]}) {
      begin_anew();
      run(search, problem, method, {.max_depth = 5});
      const Outcome outcome = run(search, problem, Method::disk);
      EXPECT_THAT(notices(), testing::HasSubstr("resuming"));
      ASSERT_TRUE(answer_of(outcome) == answer_of(unbroken(search, problem, method))) << seed;
    }
  }
}

}  // namespace
}  // namespace geodesic
