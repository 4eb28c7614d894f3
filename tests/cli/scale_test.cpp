#include <stdexcept>

#include "puzzles/api/scale.h"
#include "tests/cli/harness.h"

namespace geodesic::cli {
namespace {

using Scale = CliTest;

Trial solved_in(double seconds) {
  Trial trial;
  trial.outcome.set_shortest(7);
  trial.seconds = seconds;
  return trial;
}

// A fifth of the work is serial.
Trial amdahl(int threads) { return solved_in(2 + 8.0 / threads); }

TEST_F(Scale, DefaultCountsDoubleUpToTheCores) {
  const auto counts_for = [&](int cores) {
    std::vector<int> counts;
    for (const Timing& timing :
         scale(load_puzzle(short_walk()), {.repeats = 1}, {.runtime = {.threads = cores}})
             .timings) {
      counts.push_back(timing.threads);
    }
    return counts;
  };
  EXPECT_EQ(counts_for(1), std::vector{1});
  EXPECT_EQ(counts_for(4), (std::vector{1, 2, 4}));
  EXPECT_EQ(counts_for(6), (std::vector{1, 2, 4, 6}));
}

TEST_F(Scale, CountsTakeTurnsAfterAWarmUpThatIsNotCharged) {
  const std::vector<double> times = {100, 8, 5, 30, 3, 10, 4};
  std::vector<int> order;
  const Scaling scaling = measure_scaling({1, 4}, 3, [&](int threads) {
    order.push_back(threads);
    return solved_in(times.at(order.size() - 1));
  });
  EXPECT_EQ(order, (std::vector{4, 1, 4, 1, 4, 1, 4}));
  EXPECT_EQ(scaling.timings.at(0).seconds, 10);
  EXPECT_EQ(scaling.timings.at(0).serial_fraction, std::nullopt);
  EXPECT_EQ(scaling.timings.at(1).speedup, 2.5);
  EXPECT_EQ(scaling.timings.at(1).efficiency, 0.625);
  EXPECT_EQ(scaling.timings.at(1).spread, 0.5);
  EXPECT_EQ(scaling.seconds, 160);
}

TEST_F(Scale, SerialFractionIsAmdahlsFromAnyBase) {
  for (const int base : {1, 2, 4}) {
    const Scaling scaling = measure_scaling({base, 16}, 2, amdahl);
    EXPECT_NEAR(scaling.timings.at(1).serial_fraction.value(), 0.2, 1e-12);
  }
}

TEST_F(Scale, DifferentAnswersAreABug) {
  const std::function<void(Trial&)> faults[] = {
      [](Trial& trial) { trial.outcome.length = 8; }, [](Trial& trial) { trial.moves_hash = 1; },
      [](Trial& trial) { trial.outcome.layers = {1}; },
      [](Trial& trial) { trial.outcome.farthest = {State{1}}; },
      [](Trial& trial) { trial.outcome.status = Status::unsolvable; }};
  for (const auto& fault : faults) {
    const auto faulty = [&](int threads) {
      Trial trial = solved_in(1);
      if (threads == 2) fault(trial);
      return trial;
    };
    EXPECT_THROW(measure_scaling({1, 2, 4}, 1, faulty), std::logic_error);
  }
}

TEST_F(Scale, ALimitKeepsTheFinishedRuns) {
  const Scaling scaling = measure_scaling({1, 2, 4}, 3, [](int threads) {
    Trial stopped;
    stopped.outcome.limit = Limit::memory;
    return threads == 2 ? stopped : solved_in(1);
  });
  EXPECT_EQ(scaling.outcome.limit, Limit::memory);
  ASSERT_EQ(scaling.timings.size(), 1);
  EXPECT_EQ(scaling.timings[0].samples.size(), 1);
}

TEST_F(Scale, PrintsATableOrOneLineOfJson) {
  const Result table = run({"scale", kGardner, "--threads", "3, 1,3", "--repeats", "2", "-q"});
  EXPECT_EQ(table.code, 0);
  EXPECT_EQ(table.err, "");
  for (const char* part : {"25 moves", "usable core", "\n      1     2 ", "\n      3     2 "}) {
    EXPECT_TRUE(has(table.out, part));
  }
  const Result json = run({"scale", kFourPegs, "--set", "disks=5", "--explore", "--threads", "1,2",
                           "--format", "json"});
  EXPECT_EQ(json.code, 0);
  EXPECT_EQ(json.out.find('\n'), json.out.size() - 1);
  for (const char* part : {R"("status":"complete","states":1024,"radius":13,"hardware":{)",
                           R"("runs":[{"threads":1,)", R"(]},{"threads":2,)", R"(]}],"method":)"}) {
    EXPECT_TRUE(has(json.out, part));
  }
}

TEST_F(Scale, AWeakStudyComparesRates) {
  const auto grows = [](int threads) {
    Trial trial = solved_in(threads == 1 ? 1 : 2);
    trial.outcome.length = threads;
    trial.outcome.cost.generated = 1'000'000 * threads;
    return trial;
  };
  const Timing timing = measure_scaling({1, 4}, 2, grows, /*is_weak=*/true).timings.at(1);
  EXPECT_NEAR(timing.speedup, 2, 1e-3);
  EXPECT_NEAR(timing.efficiency, 0.5, 1e-3);

  const Result paired = run({"scale", kFourPegs, "--explore", "--weak", "--set=disks=3,5",
                             "--threads=1,2", "--format=csv"});
  EXPECT_TRUE(has(paired.out, ",3,bfs,1,"));
  EXPECT_TRUE(has(paired.out, ",5,bfs,2,"));
  EXPECT_TRUE(has(run({"scale", kFourPegs, "--weak", "--set=disks=3..5", "--threads=1,2"}).err,
                  "each of the 2 thread counts"));
}

TEST_F(Scale, TimesEveryMethodOnEverySizeForOnePlot) {
  const Result result =
      run({"scale", kFourPegs, "--set=disks=3..4", "--method=bfs,dense,disk", "--threads=1,200",
           "--repeats=1", "--format=csv", "--work-dir", path("work"), "--plot", path("all.svg")});
  EXPECT_EQ(result.code, 0) << result.err;
  EXPECT_TRUE(result.out.starts_with("config,disks,method,threads,seconds,speedup,"));
  EXPECT_EQ(std::ranges::count(result.out, '\n'), 1 + 2 * 3 * 2);
  EXPECT_TRUE(has(result.err, "200 threads are more than"));
  EXPECT_TRUE(std::filesystem::is_empty(path("work")));
  EXPECT_TRUE(has(read("all.svg"), ">bfs, disks=3<"));
  EXPECT_TRUE(has(read("all.svg"), ">disk, disks=4<"));
}

TEST_F(Scale, EndsAsItsSearchDoes) {
  EXPECT_EQ(run({"scale", dead_end()}).code, 1);
  const Result shallow = run({"scale", kGardner, "--max-depth", "3", "--threads", "2"});
  EXPECT_EQ(shallow.code, 3);
  EXPECT_TRUE(has(shallow.out, "\n      2     3 "));
  const Result endless = run({"scale", kClassic, "--set", "disks=64", "--time-limit", "20ms"});
  EXPECT_EQ(endless.code, 3);
  EXPECT_EQ(endless.out, "Stopped by the time limit.\n");

  const std::string plot = write("old.svg", "kept");
  const Result stopped = run({"scale", kGardner, "--plot", plot, "--format", "json"}, true);
  EXPECT_EQ(stopped.code, 3);
  EXPECT_TRUE(has(stopped.out, R"("status":"limit","limit":"interrupt")"));
  EXPECT_EQ(read("old.svg"), "kept");
}

TEST_F(Scale, PlotsAndKeepsTextAsText) {
  EXPECT_EQ(run({"scale", kGardner, "--threads", "1,2", "--plot", path("plot.svg")}).code, 0);
  EXPECT_TRUE(has(read("plot.svg"), ">solve martin-gardner.toml by "));
  EXPECT_TRUE(has(plot_speedup({{"bfs", measure_scaling({1}, 1, amdahl)}}, "<a>&\x01é\xff"),
                  ">&lt;a&gt;&amp; é\uFFFD</text>"));

  std::filesystem::create_directory(path("folder.svg"));
  EXPECT_EQ(run({"scale", kGardner, "--plot", path("folder.svg")}).code, 2);
  std::filesystem::create_symlink("/dev/full", path("full.svg"));
  const Result refused = run({"scale", kGardner, "--plot", path("full.svg")});
  EXPECT_EQ(refused.code, 3);
  EXPECT_TRUE(has(refused.out, "speed-up"));
  EXPECT_TRUE(has(refused.err, "cannot write"));
}

TEST_F(Scale, MistakesGiveCodeTwoAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"--threads=1,,2", "from 1 to"},
      {"--threads=0", "from 1 to"},
      {"--repeats=0", "from 1 to"},
      {"--plot=speed.png", ".svg"},
      {"--plot=" + path("absent/plot.svg"), "folder does not exist"},
      {kClassic, "one config"}};
  for (const auto& [word, cause] : mistakes) {
    const Result result = run({"scale", kGardner, word});
    EXPECT_EQ(result.code, 2);
    EXPECT_TRUE(has(result.err, cause));
  }
  EXPECT_EQ(run({"solve", kGardner, "--threads", "1,2"}).code, 2);
}

}  // namespace
}  // namespace geodesic::cli
