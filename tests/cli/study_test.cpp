#include <nlohmann/json.hpp>
#include <sstream>

#include "cli/io/messages.h"
#include "tests/cli/harness.h"

// What helps to plan, follow and report a long run.

namespace geodesic::cli {
namespace {

class LongRun : public CliTest {
 protected:
  nlohmann::json report_of(std::vector<std::string> words) const {
    words.emplace_back("--format=json");
    return nlohmann::json::parse(run(words).out);
  }
};

TEST_F(LongRun, AResultSaysWhatWasRun) {
  const auto report = report_of({"solve", kGardner, "--set", "rule=jump"});
  EXPECT_EQ("geodesic " + report.at("version").get<std::string>() + "\n", run({"--version"}).out);
  EXPECT_EQ(report.at("rule"), "jump");
  EXPECT_EQ(report.at("overrides"), nlohmann::json{"rule=jump"});
  EXPECT_TRUE(has(run({"solve", kGardner}).err, ", rule slide"));
}

TEST_F(LongRun, ADryRunEstimatesWithoutSearching) {
  const auto tower =
      report_of({"explore", kFourPegs, "--set=disks=20", "--dry-run", "--work-dir", path("work")});
  EXPECT_EQ(tower.at("status"), "planned");
  EXPECT_EQ(tower.at("method"), "dense");
  EXPECT_NEAR(tower.at("estimated_states"), 0x1p40, 0x1p30);
  EXPECT_NEAR(std::log2(tower.at("estimated_memory_bytes").get<double>() / 10.7e9), 0,
              1);  // as measured
  EXPECT_FALSE(std::filesystem::exists(path("work")));

  EXPECT_EQ(report_of({"solve", kClassic, "--set=disks=64", "--dry-run"}).at("method"),
            "iterative");
  EXPECT_EQ(report_of({"solve", kGardner, "--method=astar", "--dry-run"}).at("estimated_states"),
            nullptr);
  EXPECT_EQ(run({"explore", kGardner, "--method=astar", "--dry-run"}).code, 2);
}

TEST_F(LongRun, AMemoryLimitSaysWhatIsNeeded) {
  const Result result =
      run({"explore", kConfigs + "tiles/fifteen.toml", "--method=dense", "--memory-limit=4G"});
  EXPECT_EQ(result.code, 3);
  EXPECT_TRUE(has(result.err, "needs about 3.6 TiB"));
}

TEST_F(LongRun, ProgressIsLoggedWithTheTimeLeft) {
  std::ostringstream log;
  Messages messages(log, /*terminal=*/false);
  const auto shown = messages.show_progress(/*is_quiet=*/true, std::chrono::seconds(60));
  for (const std::uint64_t second : {10, 50, 60, 70})
    messages.progress(
        {.depth = 7, .states = 500 + second, .seconds = 1.0 * second, .all_states = 1000});
  EXPECT_EQ(log.str(), "depth 7, 560 states, 1/s, 0 B, 1:00, 56.0%, 7:20 left\n");
}

TEST_F(LongRun, CsvHasARowForEachValueAndKeepsTextAsText) {
  const Result list = run({"solve", kFourPegs, "--set=disks=1,3,8", "--count", "--format=csv"});
  EXPECT_TRUE(list.out.starts_with("config,disks,length,optimal,lower_bound,proof,solutions,"));
  EXPECT_TRUE(has(list.out, ",8,33,true,33,,11698,"));
  EXPECT_EQ(std::ranges::count(list.out, '\n'), 4);
  EXPECT_TRUE(has(run({"explore", "=a,\"b.toml", "--format=csv"}).out, "\n\"'=a,\"\"b.toml\","));
}

}  // namespace
}  // namespace geodesic::cli
