#include <absl/strings/str_cat.h>
#include <nlohmann/json.hpp>

#include "tests/cli/harness.h"

namespace geodesic::cli {
namespace {

class QuestionsCli : public CliTest {
 protected:
  std::string square() const {
    return write(
        "square.toml",
        "puzzle = 'tokens'\nedges = [[1, 2], [2, 3], [3, 4], [4, 1]]\nstart = [1]\ngoal = [3]");
  }
};

TEST_F(QuestionsCli, CountsAndLists) {
  EXPECT_EQ(run({"solve", square(), "--count", "--all"}).out,
            "Solved in 2 moves (optimal).\nShortest solutions: 2.\n"
            "\nSolution 1:\n1. 1 -> 2\n2. 2 -> 3\n\nSolution 2:\n1. 1 -> 4\n2. 4 -> 3\n");
  const auto capped = nlohmann::json::parse(
      run({"solve", kFourPegs, "--set=disks=4", "--count", "--max-solutions=3", "--format=json"})
          .out);
  EXPECT_EQ(capped.at("solutions"), 22);
  EXPECT_EQ(capped.at("all").size(), 3);
  EXPECT_EQ(capped.at("all").at(2).size(), 9);
  EXPECT_TRUE(has(run({"solve", dead_end(), "--count", "--format=json"}).out, R"("solutions":0)"));
}

TEST_F(QuestionsCli, ACountedSolutionVerifies) {
  for (const char* format : {"--format=text", "--format=json"}) {
    const std::string one =
        write("one", run({"solve", square(), "--count", "--max-solutions=1", format}).out);
    EXPECT_EQ(run({"verify", square(), one}).code, 0) << format;
  }
  EXPECT_TRUE(
      has(run({"verify", square(), write("two", run({"solve", square(), "--all"}).out)}).err,
          "second solution"));
}

TEST_F(QuestionsCli, ALimitLeavesTheListUnclaimed) {
  const Result result = run({"solve", kFourPegs, "--set=disks=7", "--set=pegs=7", "--all",
                             "--time-limit=0.1", "--format=json"});
  EXPECT_EQ(result.code, 3);
  EXPECT_TRUE(
      has(result.out.substr(result.out.size() - std::min<std::size_t>(result.out.size(), 400)),
          R"("status":"limit")"));
}

TEST_F(QuestionsCli, ALimitOnTheCountLeavesTheProvenSolution) {
  std::vector<std::string> words{"solve",        kFourPegs,     "--set=disks=9",
                                 "--set=pegs=6", "--threads=1", "--format=json"};
  const auto alone = nlohmann::json::parse(run(words).out);
  words.insert(
      words.end(),
      {"--count", absl::StrCat("--memory-limit=",
                               alone.at("peak_memory_bytes").get<std::size_t>() + (8 << 20))});
  const Result result = run(words);
  const auto cut = nlohmann::json::parse(result.out);
  EXPECT_EQ(result.code, 3);
  EXPECT_EQ(cut.at("status"), "limit");
  EXPECT_EQ(cut.at("optimal"), true);
  EXPECT_EQ(cut.at("length"), alone.at("length"));
  EXPECT_EQ(cut.at("moves").size(), alone.at("length"));
  EXPECT_FALSE(cut.contains("solutions"));
}

TEST_F(QuestionsCli, TheCostIncludesTheCounting) {
  const auto expanded = [&](const char* option) {
    return nlohmann::json::parse(run({"solve", kGardner, option, "--format=json"}).out)
        .at("expanded");
  };
  EXPECT_GT(expanded("--count"), expanded("-q"));
}

TEST_F(QuestionsCli, TextAtALimitEndsWithTheVerdict) {
  const auto at_depth = [&](const char* command) {
    return run({command, kClassic, "--set=disks=8", "--method=bfs", "--max-depth=100"}).out;
  };
  EXPECT_EQ(at_depth("solve"),
            "Stopped by the depth limit.\nNo solution is shorter than 101 moves.\n");
  EXPECT_TRUE(at_depth("explore").ends_with("the radius is at least 100.\n"));
}

TEST_F(QuestionsCli, ARangeMakesATable) {
  EXPECT_EQ(run({"solve", kFourPegs, "--set", "disks=2..4", "--count"}).out,
            "#  disks           moves       solutions\n"
            "       2               3               2\n"
            "       3               5               2\n"
            "       4               9              22\n");
  const Result census =
      run({"explore", kClassic, "--set", "disks=0..2", "--diameter", "--max-depth=2"});
  EXPECT_EQ(census.out,
            "#  disks          states          radius      components        diameter\n"
            "       0           error           error           error           error\n"
            "       1               3               1               1               1\n"
            "       2             >=5             >=2               -               -\n");
  EXPECT_EQ(census.code, 3);
  EXPECT_TRUE(has(run({"solve", kClassic, "--set=disks=1..2", "--format=json"}).out,
                  R"("set":{"disks":2},"moves")"));
}

TEST_F(QuestionsCli, ARangeKeepsTheQuotesOfItsKey) {
  const std::string config =
      write("pegs.toml", "puzzle = 'hanoi'\ndisks = 2\npegs = ['a.1', \"Bob's\", 'c']");
  for (const std::string key : {"capacity.'a.1'", "capacity.\"Bob's\""}) {
    const Result result = run({"solve", config, "--set=" + key + "=2..3", "--format=json"});
    EXPECT_EQ(result.code, 0) << result.err;
    EXPECT_TRUE(has(result.out, R"("length":3)")) << key;
  }
  EXPECT_TRUE(has(run({"solve", config, "--set=capacity.c=2..3", "--set=capacity . 'c'=2"}).err,
                  "this key already has a range"));
}

TEST_F(QuestionsCli, ExploresTheWholeSpace) {
  const auto report = nlohmann::json::parse(run({"explore", kConfigs + "hanoi/cyclic.toml",
                                                 "--set=disks=2", "--diameter", "--format=json"})
                                                .out);
  EXPECT_EQ(report.at("all_states"), 9);
  EXPECT_EQ(report.at("components"), 1);
  EXPECT_EQ(report.at("strong_components"), 1);
  EXPECT_EQ(report.at("diameter"), 7);
  EXPECT_TRUE(has(run({"explore", kClassic, "--set=disks=5", "--farthest=32"}).out,
                  "The farthest states:"));
}

TEST_F(QuestionsCli, RefusesWhatDoesNotGoTogether) {
  for (const auto& [first, second] : {std::pair{"--all", "--no-moves"},
                                      {"--count", "--format=core"},
                                      {"--set=disks=1..2", "--all"},
                                      {"--set=disks=1..2", "--set=pegs=3..4"},
                                      {"--set=disks=3..1", "-q"},
                                      {"--set=disks=1..2", "--set='disks'=5"},
                                      {"--set=disks=1..2", "--set=Disks=5"}}) {
    const Result result = run({"solve", kClassic, first, second});
    EXPECT_EQ(result.code, 2) << first;
    EXPECT_EQ(result.out, "");
  }
}

}  // namespace
}  // namespace geodesic::cli
