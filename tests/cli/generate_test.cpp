#include <absl/strings/str_split.h>

#include <nlohmann/json.hpp>
#include <set>

#include "puzzles/api/load.h"
#include "tests/cli/harness.h"

namespace geodesic::cli {
namespace {

class Generate : public CliTest {
 protected:
  Result generate(const std::string& options, std::vector<std::string> more = {}) const {
    std::vector<std::string> words = absl::StrSplit("generate " + options, ' ', absl::SkipEmpty());
    words.insert(words.end(), more.begin(), more.end());
    return run(words);
  }

  int solved_length(const std::string& file, const std::string& method = "bfs") const {
    const Result result = run({"solve", file, "--format=json", "--method", method});
    EXPECT_EQ(result.code, 0) << result.err;
    return nlohmann::json::parse(result.out).at("length");
  }

  static const Value recorded(const std::string& file, const std::string& key) {
    return load_config(file, {}).require("generated").require(key);
  }

  // Returns the optimum that the written config states, having checked it.
  int checked(const std::string& options, std::vector<std::string> more = {}) const {
    more.insert(more.end(), {"-o", path("out.toml")});
    const Result result = generate(options, more);
    EXPECT_EQ(result.code, 0) << options << ": " << result.err;
    const int stated = recorded(path("out.toml"), "optimum").integer(1, 1 << 30);
    EXPECT_EQ(solved_length(path("out.toml")), stated) << options;
    return stated;
  }
};

TEST_F(Generate, MakesABoardOfTheLengthAskedFor) {
  EXPECT_EQ(checked("--vertices 10 --tokens 4 --moves 12"), 12);
  EXPECT_EQ(checked("--vertices 8 --tokens 3 --colours 2 --rule jump --moves 6 --connected"), 6);
}

TEST_F(Generate, KeepsToARangeOfLengths) {
  for (const std::string how :
       {"--vertices 9", "--vertices 9 --unique --planar", "--vertices 60 --rule jump",
        "tiles/eight", "hanoi/four-pegs --set disks=4", "tiles/eight --unique",
        "--random tree --vertices 99 --tokens 5"}) {
    const int length =
        checked(how + " --moves 6..19" + (has(how, "random") ? "" : " --steps 99999"));
    EXPECT_TRUE(length >= 6 && length <= 19) << how;
    if (has(how, "--unique")) {
      EXPECT_TRUE(recorded(path("out.toml"), "unique").boolean());
    }
    EXPECT_EQ(bool(has(read("out.toml"), "positions")), bool(has(how, "--planar")));
  }
  EXPECT_EQ(generate("--vertices 9 --moves 9..6").code, 2);
  EXPECT_EQ(generate("hanoi/four-pegs --set disks=3 --unique --moves 9..12").code, 2);
}

TEST_F(Generate, TheRecordedCommandMakesTheSameFileOnAnyThreads) {
  for (const std::string options :
       {"--vertices 10 --seed 5 --time-limit 0.2", "--random tree --vertices 50 --seed 2"}) {
    ASSERT_EQ(generate(options, {"-o", path("first.toml")}).code, 0);
    const std::string command = recorded(path("first.toml"), "command").text();
    for (const char* threads : {"--threads=1", "--threads=3"}) {
      EXPECT_EQ(generate(command.substr(sizeof "geodesic generate"), {threads}).out,
                read("first.toml"));
    }
  }
}

TEST_F(Generate, AMissedTargetWritesNothing) {
  write("kept.toml", "mine");
  const Result result =
      generate("--vertices 12 --tokens 4 --moves 200 --steps 100", {"-o", path("kept.toml")});
  EXPECT_EQ(result.code, 3);
  EXPECT_TRUE(has(result.err, "found no puzzle of exactly 200 moves"));
  EXPECT_EQ(read("kept.toml"), "mine");
}

TEST_F(Generate, RefusesWithTheReason) {
  const std::vector<std::pair<std::string, std::string>> refusals{
      {"", "needs --vertices"},
      {"--vertices 5 --tokens 6", "tokens"},
      {"--vertices 5 --moves 0", "at least 1"},
      {"--vertices 5 --rule hop", "slide or jump"},
      {"--vertices 9 --pack 3", "--output FOLDER"},
      {"--vertices 9 --edges 3", "needs --random"},
      {"--vertices 9 --graphs -", "does not go with --graphs"},
      {"--vertices 9 --colours 2 -o x.col", "no colours"},
      {"--vertices 9 -o no/such/folder.toml", "folder does not exist"},
      {"--vertices 9 --random graph --edges 37", "room for 36 edges"},
      {"--vertices 9 --random graph --edges 7 --connected", "needs 8 edges"},
      {"--vertices 9 --random grid --scramble 4 --moves 4", "--scramble"}};
  for (const auto& [options, reason] : refusals) {
    const Result result = generate(options);
    EXPECT_EQ(result.code, 2) << options;
    EXPECT_TRUE(has(result.err, reason));
  }
  EXPECT_TRUE(has(generate("--tokens 3", {kClassic}).err, "board is kept"));
}

TEST_F(Generate, APackRisesAndOverwritesNothing) {
  const std::string options = "--vertices 9 --pack 3 --steps 100000";
  ASSERT_EQ(generate(options, {"-o", path("pack")}).code, 0);
  std::vector<std::int64_t> grades;
  std::set<int> lengths;
  for (const char* name : {"pack/01.toml", "pack/02.toml", "pack/03.toml"}) {
    grades.push_back(recorded(path(name), "choices").integer(0, 99) +
                     recorded(path(name), "moves_away").integer(0, 99));
    lengths.insert(solved_length(path(name)));
  }
  EXPECT_TRUE(std::ranges::is_sorted(grades));
  EXPECT_EQ(lengths.size(), 3);
  EXPECT_TRUE(has(generate(options, {"-o", path("pack")}).err, "is in the way"));
}

TEST_F(Generate, SweepsGivenGraphs) {
  const std::string graphs = write("paths.g6", "Bg\r\nDhC\r\nCh\r\n");  // on 3, 5 and 4 vertices
  EXPECT_EQ(checked("--tokens 1 --graphs", {graphs}), 4);
  EXPECT_TRUE(has(read("out.toml"), "provably the hardest"));
  EXPECT_EQ(generate("--tokens 1 --moves 5 --graphs", {graphs}).code, 2);
}

TEST_F(Generate, FindsTheHardestEndsOfEveryFamily) {
  EXPECT_EQ(checked("--set disks=5", {kClassic}), 31);
  EXPECT_EQ(checked("--set disks=5", {kFourPegs}), 13);
  EXPECT_EQ(checked("", {kConfigs + "tiles/eight.toml"}), 31);
  EXPECT_GE(checked("", {kGardner}), 25);
  EXPECT_TRUE(has(read("out.toml"), "provably the hardest"));
  EXPECT_EQ(checked("", {dead_end()}), 1);
}

TEST_F(Generate, FindsEndsAtADistance) {
  for (const char* config :
       {"hanoi/cyclic.toml", "tiles/fifteen.toml", "tokens/four-colours.toml"}) {
    EXPECT_EQ(checked("--moves 9", {kConfigs + config}), 9);
  }
  EXPECT_EQ(checked("--moves 2000 --set disks=40", {kClassic}), 2000);
  const Result result = generate("--moves 8 --set disks=3", {kClassic});
  EXPECT_EQ(result.code, 2);
  EXPECT_TRUE(has(result.err, "the most is 7"));
}

TEST_F(Generate, KeepsTheUsersNamesAsText) {
  write("g.edges", "a b\nb c\n");
  const std::string config = write("it's $(odd).toml", R"(
    Puzzle = "tokens"
    Title = "\"é\" \\ #"
    graph = "g.edges"
    Start = { "sky blue" = ["a"] }
    goal = { "sky blue" = ["b"] }
    positions = { a = [0.5, 0], b = [1, 1e-7], c = [-2, 2] }
  )");
  EXPECT_EQ(checked("", {config}), 2);
  EXPECT_EQ(load_puzzle(path("out.toml")).title, R"("é" \ #)");
  EXPECT_TRUE(has(read("out.toml"), R"(edges = [["a", "b"], ["b", "c"]])"));
  EXPECT_TRUE(has(recorded(path("out.toml"), "command").text(), R"(it'\''s $(odd).toml')"));
}

TEST_F(Generate, RandomInstancesHaveTheLengthThatTheyState) {
  for (int seed = 0; seed < 30; ++seed) {
    const std::string options = absl::StrCat(
        "--vertices 20 --tokens 3 --random ",
        std::array{"grid", "tree", "graph --connected --max-degree 3 --edges 30"}[seed % 3],
        seed % 2 == 0 ? " --rule jump" : "", seed % 5 == 0 ? " --colours 2" : "", " --seed ", seed);
    checked(options);
    ASSERT_EQ(generate(options + " --scramble 50", {"-o", path("out.toml")}).code, 0);
    EXPECT_LE(solved_length(path("out.toml")),
              recorded(path("out.toml"), "at_most").integer(1, 50));
  }
}

TEST_F(Generate, APairIsSolvedByTheRuleThatItWasMadeFor) {
  const std::vector<std::string> solve{"solve", path("g.col"), path("g.dat")};
  std::string length;
  for (const std::string rule : {"jump", "slide"}) {
    const Result made = generate("--vertices 9 --tokens 3 --steps 300 --format json --rule " + rule,
                                 {"-o", path("g.col")});
    length = "Solved in " + nlohmann::json::parse(made.out).at("length").dump() + " moves";
    EXPECT_TRUE(has(run(solve).out, length)) << rule;
  }
  const std::string graph = read("g.col");
  write("g.col", "c Made by geodesic generate: 7 moves, with --set rule=slide\r" +
                     graph.substr(graph.find('\n')));
  EXPECT_TRUE(has(run(solve).out, length));
  EXPECT_FALSE(has(run({"solve", path("g.col"), path("g.dat"), "--set=rule=jump"}).out, length));
}

TEST_F(Generate, APairReplacesOnlyWhatWasGenerated) {
  const std::string options = "--random grid --vertices 9 --tokens 1";
  for (int round = 0; round < 2; ++round)
    EXPECT_TRUE(has(generate(options, {"-o", path("p.col")}).out, "with rule=slide"));
  write("p.toml", R"(graph = "p.col")");
  EXPECT_TRUE(has(generate(options, {"-o", path("p.col")}).err, "p.toml is in the way"));
  write("p.dat", "s 1\nt 2\n");
  EXPECT_TRUE(has(generate(options, {"-o", path("p.col")}).err, "p.dat is in the way"));
}

TEST_F(Generate, ReplacesNoneOfItsInputs) {
  const std::string graphs = write("graphs", "Ch\n");
  const std::string edges = write("edges", "a b\nb c\n");
  const std::string config =
      write("p.toml", "puzzle = 'tokens'\ngraph = 'edges'\nstart = ['a']\ngoal = ['b']");
  EXPECT_TRUE(has(generate("", {config, "-o", config}).err, "would be replaced"));
  EXPECT_TRUE(has(generate("", {config, "-o", edges}).err, "would be replaced"));
  EXPECT_TRUE(has(generate("", {"--graphs", graphs, "-o", graphs}).err, "would be replaced"));
  ASSERT_EQ(generate("--random grid --vertices 9 --tokens 1", {"-o", path("a.col")}).code, 0);
  const std::string copy = write("b.col", read("a.col"));
  EXPECT_TRUE(
      has(generate("", {copy, path("a.dat"), "-o", path("a.col")}).err, "would be replaced"));
  EXPECT_EQ(read("edges"), "a b\nb c\n");
  EXPECT_EQ(read("graphs"), "Ch\n");
}

TEST_F(Generate, PutsAConfigUnderNoOtherFormatsName) {
  for (const char* name : {"p.clq", "p.DIMACS", "p.g6", "p.csv", "p.dat", "p.col.gz"}) {
    EXPECT_TRUE(has(generate("", {short_walk(), "-o", path(name)}).err, "takes FILE.toml"));
  }
  EXPECT_TRUE(has(generate("", {short_walk(), "-o", "-"}).out, "[generated]"));
}

TEST_F(Generate, ProvenEndsAreMadeAgainWithoutATimeLimit) {
  ASSERT_EQ(generate("", {kGardner, "-o", path("ends.toml")}).code, 0);
  const std::string command = recorded(path("ends.toml"), "command").text();
  EXPECT_EQ(generate(command.substr(command.rfind(" --steps=")), {kGardner}).out,
            read("ends.toml"));
}

TEST_F(Generate, ABoardTooHardToSolveStillGetsEnds) {
  ASSERT_EQ(
      generate("--random grid --vertices 400 --scramble 3000", {"-o", path("hard.toml")}).code, 0);
  EXPECT_TRUE(has(generate("--steps 1", {path("hard.toml")}).out, "optimum = "));
}

TEST_F(Generate, ALargeGraphGoesIntoAPairBesideItsConfig) {
  const std::string options = "--random grid --vertices 40000 --tokens 5 --moves 4 --rule jump";
  write("big.dat", "mine");
  EXPECT_EQ(generate(options, {"-o", path("big.toml")}).code, 2);
  EXPECT_EQ(read("big.dat"), "mine");
  std::filesystem::remove(path("big.dat"));

  for (int round = 0; round < 2; ++round)
    ASSERT_EQ(generate(options, {"-o", path("big.toml")}).code, 0);
  EXPECT_TRUE(has(read("big.toml"), R"(graph = "big.col")"));
  EXPECT_EQ(solved_length(path("big.toml"), "auto"), 4);
  EXPECT_TRUE(has(run({"solve", path("big.col"), path("big.dat")}).out, "Solved in 4 moves"));
}

}  // namespace
}  // namespace geodesic::cli
