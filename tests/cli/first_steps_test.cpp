#include <absl/strings/str_split.h>
#include <nlohmann/json.hpp>

#include "engine/runtime/runtime.h"
#include "puzzles/scene/subprocess.h"
#include "tests/cli/harness.h"

namespace geodesic::cli {
namespace {

using FirstSteps = CliTest;

TEST_F(FirstSteps, ExamplesAreListedPrintedAndNamed) {
  EXPECT_TRUE(has(run({"examples"}).out, "tokens/martin-gardner"));
  EXPECT_FALSE(has(run({"examples", "hanoi"}).out, "tokens/"));
  const std::string copy = write("copy.toml", run({"examples", "hanoi/classic"}).out);
  for (const std::string& name :
       {copy, std::string("hanoi/classic"), std::string("hanoi/classic.toml")})
    EXPECT_TRUE(has(run({"solve", name, "--set=disks=5"}).out, "Solved in 31 moves"));
  for (const char* part : {"hanoi", "classic"}) {
    EXPECT_EQ(run({"solve", part}).code, 2);
    EXPECT_TRUE(has(run({"solve", part}).err, "hanoi/classic"));
  }
  EXPECT_EQ(run({"examples", "chess"}).code, 2);
}

TEST_F(FirstSteps, EachCaseOfAListHasTheConfigsWording) {
  EXPECT_EQ(
      run({"solve", "hanoi/classroom/count-first", "--set=disks=1,2"}).out,
      "1\nMove 1 from A to C\n3\nMove 1 from A to B\nMove 2 from A to C\nMove 1 from B to C\n");
  EXPECT_TRUE(run({"solve", "hanoi/classroom/count-first", "--set=disks=1..2"})
                  .out.starts_with("#  disks"));
  EXPECT_TRUE(run({"solve", "hanoi/classic", "--set=disks=1,2"}).out.starts_with("#  disks"));
}

TEST_F(FirstSteps, VerifyComparesWithTheOptimum) {
  const auto compared = [&](const std::string& moves, const char* format = "--format=text") {
    return run(
        {"verify", "hanoi/classic", write("moves", moves), "--set=disks=1", "--compare", format});
  };
  EXPECT_TRUE(has(compared("A -> C").out, "No solution is shorter."));
  EXPECT_TRUE(has(compared("A -> B\nB -> C").out, "1 more than the optimum of 1."));
  EXPECT_TRUE(
      has(compared("A -> B\nB -> C", "--format=json").out, R"("optimum":1,"optimal":false)"));
  EXPECT_EQ(compared("A -> B").code, 1);
}

TEST_F(FirstSteps, SheetsHoldThePuzzlesAndThenTheAnswers) {
  const Result result = run({"render", "tokens/martin-gardner", "hanoi/classic", "tiles/eight",
                             "blocks/klotski", "tiles/fourteen-fifteen", "--title", "Für <b> & Co",
                             "--intro", "One.\nTwo.", "-o", path("pack.pdf")});
  ASSERT_EQ(result.code, 0) << result.err;
  const std::vector<std::string> sheets =
      absl::StrSplit(output_of({"pdftotext", path("pack.pdf"), "-"}, "", "the test needs Poppler",
                               Runtime({.threads = 1})),
                     "Answers");
  ASSERT_EQ(sheets.size(), 2);
  for (const char* text : {"Für <b> & Co", "Two.", "1. Martin Gardner", "25 moves", "GARDNER",
                           "no solution", "larger disk", "\nG\n"})
    EXPECT_TRUE(has(sheets[0], text));
  for (const char* text : {"D→T", "right R→I", "A→C", "has no solution"})
    EXPECT_TRUE(has(sheets[1], text));
  EXPECT_EQ(run({"render", "tiles/eight", "--title=x", "-o", path("a.svg")}).code, 2);
}

TEST_F(FirstSteps, SheetsShowWhatOutlinesAndCirclesCannot) {
  const auto printed = [&](const std::string& config) {
    EXPECT_EQ(run({"render", config, "tiles/eight", "-o", path("one.pdf")}).code, 0);
    return output_of({"pdftotext", "-l", "1", path("one.pdf"), "-"}, "", "the test needs Poppler",
                     Runtime({.threads = 1}));
  };
  const std::string blocks =
      write("7.toml", "puzzle = 'blocks'\nstart = ['AA.']\ngoal = ['.AA']\ntitle = '1984'");
  for (const std::string& config :
       {blocks, std::string("hanoi/magnetic"), std::string("hanoi/swap")})
    EXPECT_TRUE(has(printed(config), "Goal")) << config;
  EXPECT_FALSE(has(printed("hanoi/classic"), "Goal"));
  EXPECT_TRUE(has(printed(blocks), "1. 1984"));
  const std::string rooms = printed(write("8.toml", R"(puzzle = "tokens"
edges = [["Kitchen garden", "Hall"]]
start = ["Hall"]
goal = ["Kitchen garden"])"));
  EXPECT_TRUE(has(rooms, "Puzzle 1"));
  EXPECT_TRUE(has(rooms, "Kitchen\ngarden"));
}

}  // namespace
}  // namespace geodesic::cli
