#include "engine/runtime/machine.h"
#include "tests/cli/harness.h"

namespace geodesic::cli {
namespace {

using TokenVariantsCli = CliTest;

const std::string kSwap =
    "puzzle='tokens'\nrule='add-remove'\nthreshold=0\nedges=[['add','b c']]\nstart=['add']\n"
    "goal=['b c']\n";

TEST_F(TokenVariantsCli, AdditionsAndRemovalsAreWrittenAndReadBack) {
  const std::string config = write("swap.toml", kSwap);
  const std::string text = run({"solve", config}).out;
  EXPECT_EQ(text, "Solved in 2 moves (optimal).\n1. remove add\n2. add \"b c\"\n");
  const std::string json = run({"solve", config, "--format=json"}).out;
  EXPECT_TRUE(has(json, R"([{"from":"add","to":null},{"from":null,"to":"b c"}])"));
  for (const std::string& solution : {text, json}) {
    EXPECT_EQ(run({"verify", config, write("solution", solution)}).code, 0);
  }
  const Result early = run({"verify", config, write("early", text), "--set=threshold=1"});
  EXPECT_TRUE(has(early.out, "move 1 (remove add) is illegal: the tokens may not be fewer than 1"));
  EXPECT_TRUE(has(run({"verify", kGardner, write("foreign", "add A")}).out, "nothing is added"));

  const std::string worded =
      write("worded.toml", kSwap + "[output]\nadd='+{to}'\nremove='-{from}'");
  EXPECT_EQ(run({"solve", worded}).out, "-add\n+b c\n");
  EXPECT_EQ(run({"solve", config, "--format=core"}).code, 2);
}

TEST_F(TokenVariantsCli, ACorePairTakesAThresholdAndNewEnds) {
  const std::string graph = write("path.col", "p 4 3\ne 1 2\ne 2 3\ne 3 4\n");
  const std::string ends = write("path.dat", "s 1 3\nt 2\n");
  const auto with_pair = [&](std::vector<std::string> words) {
    words.insert(words.end(), {graph, ends, "--set=rule=add-remove", "--set=threshold=1"});
    return run(words);
  };
  EXPECT_TRUE(has(with_pair({"solve"}).out, "Solved in 5 moves"));
  EXPECT_EQ(with_pair({"generate", "--output", path("hard.toml")}).code, 0);
  EXPECT_TRUE(has(run({"solve", path("hard.toml")}).out, "Solved in 6 moves"));
}

TEST_F(TokenVariantsCli, GenerateKeepsAPartialGoal) {
  const std::string subway = kConfigs + "tokens/subway.toml";
  EXPECT_EQ(run({"generate", subway, "--moves=7", "--output", path("seven.toml")}).code, 0);
  EXPECT_TRUE(has(read("seven.toml"), R"(goal = { red = "i" })"));
  EXPECT_TRUE(has(run({"solve", path("seven.toml")}).out, "Solved in 7 moves"));
  EXPECT_TRUE(has(run({"generate", subway, "--moves=17"}).err, "the most is 16"));
  EXPECT_TRUE(
      has(run({"generate", kConfigs + "tokens/coin-ring.toml"}).err, "give the lattice a 'size'"));
}

TEST_F(TokenVariantsCli, AMethodIsRefusedForItsRealReason) {
  const std::string ring = kConfigs + "tokens/coin-ring.toml";
  for (const std::string method : {"--method=dense", "--method=symbolic", "--method=stubborn"}) {
    EXPECT_TRUE(has(run({"solve", ring, method}).err, "cannot follow coins that slide"));
    EXPECT_TRUE(has(run({"solve", ring, method, "--set=size=[3,3]"}).err, "coins that slide"));
    EXPECT_TRUE(has(run({"solve", ring, method, "--set=rule=jump"}).err, "a board with bounds"));
  }
}

// The sanitizers' presets leave out suites whose names begin so.
using MemoryOfCoins = CliTest;

TEST_F(MemoryOfCoins, RunsOutWithAdviceToUseTheDisk) {
  const std::string far = write("far.toml",
                                "puzzle='tokens'\nlattice='triangular'\ntouching=1\n"
                                "start=[[0,0],[1,0],[2,0],[3,0],[4,0]]\n"
                                "goal=[[0,30],[1,30],[2,30],[3,30],[4,30]]\n");
  const std::string limit = std::to_string(resident_bytes() + (8 << 20));
  const Result stopped =
      run({"solve", far, "--memory-limit", limit, "--threads=1", "--work-dir", path("work")});
  EXPECT_EQ(stopped.code, 3);
  EXPECT_TRUE(has(stopped.err, "on disk, add --method disk\n"));
  const std::string ring = kConfigs + "tokens/coin-ring.toml";
  EXPECT_TRUE(has(run({"solve", ring, "--method=disk", "--work-dir", path("ring")}).out,
                  "Solved in 3 moves (optimal)"));
}

}  // namespace
}  // namespace geodesic::cli
