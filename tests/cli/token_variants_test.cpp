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

}  // namespace
}  // namespace geodesic::cli
