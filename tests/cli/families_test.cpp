#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <nlohmann/json.hpp>

#include "tests/cli/harness.h"

namespace geodesic::cli {
namespace {

// Two pieces on three places that turn, and a rotation that is no move.
constexpr const char* kDefinition = R"(# comment
Set A 3 2
Set B 2 1
Solved
A
1 2 3
End
Move R
A
2 3 1
1 0 1
End
MoveTransformation S
B
1 0
End
Move x
A
2 1 3
End
MoveAlias T R2
)";

class OtherFamilies : public CliTest {
 protected:
  nlohmann::json solved(const std::string& text, const std::string& name = "p.toml") const {
    return nlohmann::json::parse(run({"solve", write(name, text), "--format=json"}).out);
  }
};

TEST_F(OtherFamilies, ExamplesAreSolvedVerifiedAndGenerated) {
  for (const char* folder : {"blocks", "permutations", "rules"}) {
    for (const auto& file : std::filesystem::directory_iterator(kConfigs + folder)) {
      SCOPED_TRACE(file.path());
      for (const char* format : {"--format=text", "--format=json"})
        EXPECT_EQ(
            run({"verify", file.path(), write("moves", run({"solve", file.path(), format}).out)})
                .code,
            0);
      EXPECT_EQ(solved(run({"generate", file.path(), "--moves=3"}).out).at("length"), 3);
    }
  }
}

TEST_F(OtherFamilies, TypedMovesAreJudged) {
  const auto verdict = [&](const std::string& config, const std::string& moves) {
    return run({"verify", kConfigs + config + ".toml", write("moves", moves)}).out;
  };
  EXPECT_TRUE(has(verdict("permutations/cube-2x2x2", "R F' U2 R\nU' R2 F R' F2 U F'"), "Verified"));
  EXPECT_TRUE(has(verdict("rules/river", "take-wolf"), "forbidden"));
  EXPECT_TRUE(has(verdict("rules/jugs", "empty-small"), "changes nothing"));
  EXPECT_TRUE(has(verdict("blocks/klotski", "2,2 -> 3,2"), "E is in the way"));
  EXPECT_TRUE(has(verdict("blocks/klotski", "5,1 -> 5,3"), "not reached after 1 move"));
}

TEST_F(OtherFamilies, BoardsAreReadAsPeopleTypeThem) {
  for (const char* start : {"[2, 3, 4, 1, 5, 0, 7, 6, 8]", "'2 3 4 1 5 x 7 6 8'", "'234150768'",
                            "'''\n2,3,4\r\n1,5,_\n7,6,8\n'''", "['2 3 4', '1 5 9', '7 6 8']"})
    EXPECT_EQ(solved(absl::StrCat("puzzle = 'tiles'\nstart = ", start)).at("length"), 19) << start;
  EXPECT_EQ(solved("3\r\n 2 3 4\r\n\r\n1 5 0\r\n7 6 8", "board.txt").at("length"), 19);
  EXPECT_EQ(solved("puzzle = 'tiles'\nstart = '123/840/765'\ngoal = 'spiral'").at("length"), 1);
  EXPECT_EQ(solved("puzzle = 'tiles'\nstart = '111/222/330'\ngoal = '332/221/110'").at("length"),
            24);
  EXPECT_EQ(solved("puzzle = 'tiles'\nstart = '867/254/301'\ngoal = '123/***/***'").at("length"),
            21);
  EXPECT_EQ(solved("puzzle = 'hanoi'\nstart = [[3], [2, 1], []]").at("length"), 4);
  const std::string worded =
      "puzzle = 'tiles'\nstart = '12/03'\noutput.move = '{tile} {direction} {blank_direction}'";
  EXPECT_EQ(run({"solve", write("p.toml", worded)}).out, "3 left right\n");
}

TEST_F(OtherFamilies, TheDefaultGoalIsInNaturalOrder) {
  for (const char* start : {R"("1", "2", "10")", R"("A1", "A2", "A10")", R"(-3, 10, "x")"}) {
    EXPECT_EQ(solved(absl::StrCat("puzzle = 'permutations'\nmoves.S = [1, 0, 2]\nstart = [", start,
                                  "]"))["length"],
              0)
        << start;
  }
}

TEST_F(OtherFamilies, DefinitionsTakeAllThatTheirFormatHas) {
  const std::string definition = write("p.tws", kDefinition);
  EXPECT_TRUE(has(run({"solve", definition, "--set=scramble=T"}).out, "Solved in 1 move"));
  EXPECT_TRUE(has(run({"solve", definition, "--set=scramble=x x S"}).out, "Solved in 1 move"));
  const Result empty = run({"solve", definition, write("e.scr", "Scramble q\nA\nEnd\n")});
  EXPECT_TRUE(has(empty.err, "e.scr:2: set A has no row"));
  const std::string illegal = write("i.tws", absl::StrCat(kDefinition, "Illegal A 1 2 3\n"));
  EXPECT_TRUE(has(run({"explore", illegal}).out, "Explored 2 states"));
}

TEST_F(OtherFamilies, BoardFilesNameTheirMistakes) {
  for (const char* text : {"# one move\n2\n1 2\n0 3\n", "2\r1 2\r0 3\r"})
    EXPECT_EQ(solved(text, "b.txt")["length"], 1) << text;
  for (const char* cell : {"S", "-1", "'"}) {
    const std::string board = write("b.txt", absl::StrCat("2\n1 2\n0 ", cell, "\n"));
    EXPECT_TRUE(has(run({"solve", board}).err, "b.txt:3: 'start' needs a whole number"));
  }
  EXPECT_EQ(solved("puzzle = 'tiles'\nstart = '1 2/_ 3'\ngoal = '* */* _'")["length"], 1);
}

TEST_F(OtherFamilies, AGoalOfAnyPegStaysOne) {
  const std::string config =
      write("any.toml", "puzzle = 'hanoi'\nstart = [[3], [2, 1], []]\ngoal = 'any'\n");
  const std::string made = run({"generate", config}).out;
  EXPECT_TRUE(has(made, R"(goal = "any")"));
  EXPECT_EQ(solved(made)["length"], 3);
  ASSERT_EQ(run({"explore", config, "--export", path("all.graphml")}).code, 0);
  const std::vector<std::string> parts = absl::StrSplit(read("all.graphml"), ">true<");
  EXPECT_EQ(parts.size(), 1 + 3);
}

TEST_F(OtherFamilies, AForbiddenGoalIsOutOfReach) {
  const std::string config = write("p.toml", R"(puzzle = "rules"
variables = {a = [0, 1, 2]}
start = {a = 0}
goal = {a = 2}
forbidden = [{a = 2}]
moves.up.next = "a")");
  for (const char* method : {"auto", "bfs", "bidirectional", "astar", "dense", "symbolic"})
    EXPECT_EQ(run({"solve", config, "--method", method}).code, 1) << method;
  EXPECT_TRUE(has(run({"generate", config}).err, "no move leads to the goal"));
}

TEST_F(OtherFamilies, NextMovesMayLeadToOneState) {
  const std::string config = write("p.toml", R"(puzzle = "rules"
variables = {a = [0, 1], b = [0, 1]}
start = {a = 1, b = 1}
goal = {a = 1}
moves = {x.then = {a = 1}, z.then = {b = 1}, y.then = {a = 1, b = 0}})");
  const Result result =
      run({"solve", config, R"(--set=start={"a":0,"b":0})", "--next", "--format=json"});
  EXPECT_EQ(nlohmann::json::parse(result.out)["next_moves"].dump(),
            R"([{"name":"x"},{"name":"y"}])");
}

TEST_F(OtherFamilies, DenseSaysWhenItCannotNumberTheStates) {
  const std::string config = write("p.toml", R"(puzzle = "permutations"
orientations = 4
start = [0, 0, 0, 1, 1, 1, 2, 2, 2]
moves.R = [1, 2, 3, 4, 5, 6, 7, 8, 0])");
  EXPECT_TRUE(has(run({"explore", config}).out, "Explored 9 states"));
  EXPECT_EQ(run({"explore", config, "--method=dense"}).code, 2);
}

TEST_F(OtherFamilies, ScramblesAreSolvedInTurn) {
  const std::string scrambles =
      "ScrambleAlg one\nT S\nEnd\nScrambleAlg two\nx\nEnd\n"
      "Scramble three\nA\n2 3 1\n0 1 1\nEnd\n";
  const Result result = run({"solve", write("p.tws", kDefinition), write("s.scr", scrambles)});
  EXPECT_TRUE(has(result.out, " one\nSolved in 2 moves"));
  EXPECT_TRUE(has(result.out, " two\nUnsolvable"));
  EXPECT_TRUE(has(result.out, " three\nSolved in 1 move (optimal).\n1. R'"));
  EXPECT_TRUE(has(run({"explore", path("p.tws")}).out, "Explored 6 states"));
}

TEST_F(OtherFamilies, MistakesAreToldWithTheirLine) {
  const std::string rules =
      "puzzle = 'rules'\nvariables = {a = [0, 1]}\nstart = {a = 0}\ngoal = {a = 1}\n";
  for (const auto& [name, text, cause] : std::vector<std::array<std::string, 3>>{
           {"p.toml", "puzzle = 'blocks'\nstart = ['A.A']\ngoal = ['.A.']", ":2: the cells of 'A'"},
           {"p.toml", "puzzle = 'blocks'\nstart = ['AA.']\ngoal = ['.A.']",
            ":3: piece 'A' has another"},
           {"p.toml", "puzzle = 'blocks'\nstart = ['A.',\n'.']\ngoal = ['.A']", ":3: row 2"},
           {"p.toml", "puzzle = 'rush-hour'\nstart = 'BBoo'", ":2: there is no car 'A'"},
           {"p.toml", "puzzle = 'rush-hour'\nstart = 'AAo'", ":2: 3 cells make no square"},
           {"p.toml", "puzzle = 'permutations'\nstart = [1, 0]\nmoves.a = [1, 1]",
            ":3: move 'a' takes"},
           {"p.toml", rules + "moves.m = {then = {b = 1}}", ":5: there is no variable 'b'"},
           {"p.toml", rules + "forbidden = [{a = 0}]\n[moves]", ":5: the start is forbidden"},
           {"p.toml", "puzzle = 'tiles'\nstart = [1, 2, 0]", ":2: 3 cells make no square"},
           {"p.txt", "2\n1 2\n3", ":3: a board of size 2"},
           {"p.tws", "Set A 2 1\nSolved\nA\n1 2 3\nEnd", ":4: set A has 2 pieces"},
           {"p.tws", "Set A 2 1\nSolved\nEnd\nMove R\nA\n1 1\nEnd", ":4: this move takes"},
           {"p.tws", "Set A 2 1\nSolved\nA\n1 2", ":2: this Solved has no End"}}) {
    const Result result = run({"solve", write(name, text)});
    EXPECT_EQ(result.code, 2) << text;
    EXPECT_TRUE(has(result.err, cause));
  }
}

TEST_F(OtherFamilies, ASweepOfCosetsResumes) {
  const std::vector<std::string> whole{"explore", kConfigs + "permutations/cube-2x2x2.toml"};
  std::vector<std::string> words = whole;
  words.insert(words.end(), {"--work-dir", path("work"), "--max-depth=7"});
  EXPECT_EQ(run(words).code, 3);
  words.pop_back();
  const Result resumed = run(words);
  EXPECT_TRUE(has(resumed.err, "resuming at depth 7"));
  EXPECT_EQ(resumed.out, run(whole).out);
}

TEST_F(OtherFamilies, ABatchSaysWhatItsConfigsSayAlone) {
  std::vector<std::string> words{"solve", "--threads=2"};
  std::string expected;
  for (int round = 0; round < 4; ++round) {
    for (const std::string& config :
         {kGardner, dead_end(), path("missing.toml"), kConfigs + "blocks/klotski.toml",
          kConfigs + "tiles/three-by-four.toml"}) {
      words.push_back(config);
      const std::string alone = run({"solve", "--threads=2", config}).out;
      if (!alone.empty()) absl::StrAppend(&expected, "# ", config, "\n", alone);
    }
  }
  const Result batch = run(words);
  EXPECT_EQ(batch.out, expected);
  EXPECT_EQ(batch.code, 2);
  EXPECT_TRUE(has(batch.err, "bfs, 1 thread"));
}

}  // namespace
}  // namespace geodesic::cli
