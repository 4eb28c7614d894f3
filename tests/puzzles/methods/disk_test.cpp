// The searches that use a disk, with sizes at which small puzzles spill, merge and build trees.

#include <gtest/gtest.h>

#include <random>
#include <set>

#include "engine/breadth_first/dense/dense_sweep.h"
#include "engine/breadth_first/disk/disk_sweep.h"
#include "engine/breadth_first/disk/external_sort.h"
#include "engine/breadth_first/driver.h"
#include "engine/breadth_first/hashed/hashed_sweep.h"
#include "engine/model/errors.h"
#include "engine/plan/planner.h"
#include "tests/puzzles/samples.h"
#include "tests/puzzles/shorthand.h"
#include "tests/puzzles/temporary_work.h"

namespace geodesic {
namespace {

DiskSizes tiny_sizes(int lanes) {
  return {.lanes = lanes,
          .block_states = 2,
          .small_states = 6,
          .buffer_states = 9,
          .merged_runs = 3,
          .cached_blocks = 5,
          .recent_states = 4};
}

// A sweep that is saved, dropped and restored after every few layers.
class Restored final : public Sweep {
 public:
  Restored(SweepMaker make, SweepPlan plan, Cost& cost, WorkFolder& folder)
      : make_(std::move(make)), plan_(std::move(plan)), cost_(cost), folder_(folder) {}

  std::uint64_t advance() override {
    const std::uint64_t found = sweep_->advance();
    if (++layers_ % 3 == 0 || found == 0) {
      const Snapshot snapshot = sweep_->save(folder_).value();
      sweep_.reset();
      plan_.saved = &snapshot;
      sweep_ = make_(plan_, cost_);
    }
    return found;
  }
  std::vector<State> least_in_front(std::size_t count, const Test& test) const override {
    return sweep_->least_in_front(count, test);
  }
  std::optional<State> meeting_with(const Sweep& other) const override {
    return sweep_->meeting_with(*static_cast<const Restored&>(other).sweep_);
  }
  bool has_history() const override { return sweep_->has_history(); }
  State least_in_layer(std::uint64_t depth, std::vector<State> candidates) const override {
    return sweep_->least_in_layer(depth, std::move(candidates));
  }

 private:
  SweepMaker make_;
  SweepPlan plan_;
  Cost& cost_;
  WorkFolder& folder_;
  std::unique_ptr<Sweep> sweep_ = make_(plan_, cost_);
  std::uint64_t layers_ = 0;
};

SweepMaker restoring(const SweepMaker& make, WorkFolder& folder) {
  return [make, &folder](const SweepPlan& plan, Cost& cost) {
    return std::make_unique<Restored>(make, plan, cost, folder);
  };
}

Symmetry symmetry_of(const Problem& problem, Runtime& runtime) {
  if (!problem.symmetries) return Symmetry(problem.domain->layout());
  const State ends[] = {problem.start, *problem.goal};
  return Symmetry(problem.domain->layout(), problem.symmetries(ends, runtime));
}

struct Answers {
  Answers(const Problem& problem, const SweepMaker& make, Runtime& runtime, bool explores = true) {
    if (explores) LayeredSearch(problem, make, runtime, explored).explore(5);
    LayeredSearch(problem, make, runtime, solved).solve(LayeredSearch::Ends::both, true);
    path = states_of(solved);
  }

  void expect_same(const Answers& other) const {
    EXPECT_EQ(explored.layers, other.explored.layers);
    EXPECT_EQ(explored.farthest, other.explored.farthest);
    EXPECT_EQ(explored.cost.expanded, other.explored.cost.expanded);
    EXPECT_EQ(explored.cost.generated, other.explored.cost.generated);
    EXPECT_EQ(solved.status, other.solved.status);
    EXPECT_EQ(solved.cost.generated, other.solved.cost.generated);
    EXPECT_EQ(path, other.path);
  }

  Outcome explored, solved;
  std::vector<State> path;
};

std::size_t files_in(const WorkFolder& folder) {
  return std::distance(std::filesystem::directory_iterator(folder.path()), {});
}

TEST(Disk, SortsAndSubtractsAsSetsDo) {
  TemporaryWork work;
  Runtime runtime({.threads = 3});
  std::mt19937_64 random(1);
  for (const std::size_t words : {1, 2, 5}) {
    for (const Word mask : {Word{0xFFF}, Word{0xF0000F000000000F}, ~Word{0}}) {
      ExternalSort sort(words, {3, 16, 40, 300, 3, 4, 4}, work.folder(), runtime);
      std::set<State, decltype(&state_less)> sets[] = {{{}, &state_less}, {{}, &state_less}};
      std::vector<SortedRun> runs;
      for (auto& set : sets) {
        for (int index = 0; index < 1500; ++index) {
          State state(words);
          state[random() % words] = random() & mask;
          if (random() % 2 == 0) state[0] = random() & mask;
          sort.lane(index % 3).gather(state);
          if (runs.empty() || !sets[0].contains(state)) set.insert(state);
        }
        runs.push_back(sort.collect(3, runs));
        std::vector<State> found;
        sort.lane(0).merge({&runs.back(), 1}, {}, {}, [&](StateBatch batch) {
          for_each_state(batch, words, [&](StateView state) { found.push_back(to_state(state)); });
        });
        ASSERT_TRUE(std::ranges::equal(found, set)) << words << " words, mask " << mask;
      }
    }
  }
}

TEST(Disk, SortsBuffersLargerThanTheCache) {
  std::mt19937_64 random(2);
  for (const Word mask : {Word{0}, Word{0x3FFFF}, Word{0x80000000FFFF0000}}) {
    std::vector<Word> states(70'000);
    for (Word& state : states) state = random() & mask;
    const std::set<Word> expected(states.begin(), states.end());
    std::vector<Word> scratch(states.size());
    EXPECT_TRUE(std::ranges::equal(sort_unique(states, 1, scratch), expected));
  }
}

class DiskOnSamples : public testing::TestWithParam<Family> {};

TEST_P(DiskOnSamples, AgreesWithPlainSearchAndWithMemory) {
  TemporaryWork work;
  const std::size_t files = files_in(work.folder());
  for (unsigned seed = 0; seed < 24 && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const Sample sample = GetParam().make(seed);
    const Census census = plain_search(sample);
    const Problem problem = sample.puzzle->problem();
    Runtime runtime({.threads = 3});
    const Symmetry symmetry = symmetry_of(problem, runtime);
    SweepMaker make = disk_sweeps(*problem.domain, symmetry, work.folder(), runtime,
                                  tiny_sizes(static_cast<int>(seed % 3) + 1));
    const SweepMaker hashed = hashed_sweeps(*problem.domain, symmetry, runtime);
    if (seed % 5 < 2) make = restoring(make, work.folder());

    const Answers found(problem, make, runtime, census.complete);
    EXPECT_TRUE(!census.complete || found.explored.layers == census.layers);
    EXPECT_EQ(found.path.size(), census.length ? *census.length + 1 : 0);
    found.expect_same({problem, hashed, runtime, census.complete});
  }
  EXPECT_EQ(files_in(work.folder()), files);
}

INSTANTIATE_TEST_SUITE_P(Families, DiskOnSamples,
                         testing::Values(kFamilies[0], kFamilies[1], kFamilies[2],
                                         Family{"symmetric_hanoi", symmetric_hanoi},
                                         Family{"symmetric_tokens", symmetric_tokens}),
                         testing::PrintToStringParamName());

TEST(Disk, GivesTheSameAnswersInAnyMemory) {
  TemporaryWork work;
  for (const char* arcs : {"all", "cyclic"}) {
    const Problem problem = tower(5, 8, arcs)->problem();
    const Symmetry none(problem.domain->layout());
    Runtime ample({.threads = 2});
    const Answers expected(problem, hashed_sweeps(*problem.domain, none, ample), ample);
    for (const std::size_t mebibytes : {10, 24}) {
      Runtime part(ample, 2, mebibytes << 20, nullptr);
      expected.expect_same(
          {problem, disk_sweeps(*problem.domain, none, work.folder(), part), part});
    }
  }
}

TEST(Disk, GoesOnFromACheckpointOfASearchInMemory) {
  for (const char* arcs : {"all", "cyclic"}) {
    const Problem problem = tower(5, 8, arcs)->problem();
    Runtime runtime({.threads = 2});
    const Outcome expected = solve(problem, {.method = Method::bidirectional}, runtime);
    TemporaryWork work;
    Request request{.method = Method::bidirectional, .work_folder = &work.folder()};
    Runtime shallow({.threads = 2, .max_depth = static_cast<std::uint64_t>(expected.length) - 3});
    ASSERT_EQ(solve(problem, request, shallow).limit, Limit::depth);
    request.method = Method::disk;
    std::string notices;
    Runtime last({.threads = 2, .on_notice = [&](const std::string& line) { notices += line; }});
    const Outcome outcome = solve(problem, request, last);
    EXPECT_NE(notices.find("resuming"), std::string::npos);
    EXPECT_EQ(outcome.cost.generated, expected.cost.generated);
    EXPECT_EQ(states_of(outcome), states_of(expected));
  }
}

// A budget this small has less to spare than dense wants, so all that can spill does.
TEST(Disk, DenseSpillsAndIsRestoredWithoutATrace) {
  TemporaryWork work;
  const std::size_t files = files_in(work.folder());
  for (const char* arcs : {"all", "cyclic"}) {
    for (const bool symmetric : {false, true}) {
      SCOPED_TRACE(std::string(arcs) + (symmetric ? ", symmetric" : ""));
      const Problem problem = tower(5, 7, arcs)->problem();
      Runtime ample({.threads = 2});
      Runtime part(ample, 2, 10 << 20, nullptr);
      const Symmetry symmetry =
          symmetric ? symmetry_of(problem, ample) : Symmetry(problem.domain->layout());
      const auto sweeps = [&](Runtime& runtime, WorkFolder* folder) {
        return dense_sweeps(*problem.domain, problem.rules(), symmetry, runtime, folder);
      };
      const Answers expected(problem, sweeps(ample, nullptr), ample);
      expected.expect_same({problem, restoring(sweeps(ample, nullptr), work.folder()), ample});
      expected.expect_same({problem, sweeps(part, &work.folder()), part});
      expected.expect_same({problem, restoring(sweeps(part, &work.folder()), work.folder()), part});
    }
  }
  EXPECT_EQ(files_in(work.folder()), files);
}

TEST(Disk, DenseFinishesWhereMemoryAloneIsTooSmall) {
  const Problem problem = tower(4, 13)->problem();
  Runtime ample({.threads = 2});
  Runtime part(ample, 1, 6 << 20, nullptr);
  Request request{.method = Method::dense, .symmetry = false};
  EXPECT_EQ(explore(problem, request, part).limit, Limit::memory);
  const Outcome expected = explore(problem, request, ample);
  TemporaryWork work;
  request.work_folder = &work.folder();
  EXPECT_EQ(explore(problem, request, part).layers, expected.layers);
}

TEST(Disk, NeedsAWorkFolder) {
  const Problem problem = tower(3, 3)->problem();
  Runtime runtime({.threads = 1});
  EXPECT_THROW(explore(problem, {.method = Method::disk}, runtime), InputError);
  EXPECT_THROW(solve(problem, {.method = Method::disk}, runtime), InputError);
}

}  // namespace
}  // namespace geodesic
