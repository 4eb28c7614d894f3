#include <absl/strings/str_replace.h>

#include <random>

#include "puzzles/model/move_text.h"
#include "tests/cli/harness.h"

namespace geodesic::cli {
namespace {

class Verify : public CliTest {
 protected:
  Result verify(const std::string& config, const std::string& solution) const {
    return run({"verify", config, write("solution", solution)});
  }
};

TEST_F(Verify, AcceptsWhatSolveWritesHoweverItWasSaved) {
  const std::string names = write("names.toml", R"(puzzle = "tokens"
edges = [["a -> b", "Zoë"], ["Zoë", "1."], ["1.", "say \"x\": y"], ["say \"x\": y", "#"]]
start = { "sky blue" = ["a -> b"] }
goal = { "sky blue" = ["#"] })");
  const std::string tiles = write("tiles.toml", "puzzle = 'tiles'\nstart = [[0, 1], [3, 2]]");
  const std::string solved = write("solved.toml", "puzzle = 'tiles'\nstart = [[1, 2], [3, 0]]");
  for (const std::string& config : {kGardner, kClassic, names, tiles, solved}) {
    for (const char* format : {"text", "json"}) {
      const std::string clean = run({"solve", config, "--format", format}).out;
      const Result result = verify(config, clean);
      EXPECT_EQ(result.code, 0) << clean << result.out << result.err;
      const std::string saved = absl::StrReplaceAll(clean, {{"\n", " \r\n\r\n"}});
      EXPECT_EQ(verify(config, "\xEF\xBB\xBF\r\n" + saved).out, result.out);
      EXPECT_EQ(verify(config, clean.substr(0, clean.size() - 1)).out, result.out);
    }
  }
}

TEST_F(Verify, ReadsJsonThatAToolHasLaidOut) {
  const std::string json = run({"solve", kGardner, "--format=json"}).out;
  const std::string pretty =
      absl::StrReplaceAll(json, {{"{", "{\r\n\t"}, {",", ",\r\n\t"}, {"\":", "\" : "}});
  EXPECT_EQ(verify(kGardner, pretty).out, "Verified: the goal is reached in 25 legal moves.\n");
}

TEST_F(Verify, PassesOverACountOfAnySize) {
  const std::string digits(5000, '7');
  const std::string name = "\"\\\"" + digits + "\\\\\"";  // a name keeps all of them
  const std::string config =
      write("long.toml", absl::StrReplaceAll("puzzle = 'tokens'\nedges = [['a', NAME]]\n"
                                             "start = ['a']\ngoal = [NAME]",
                                             {{"NAME", name}}));
  const std::string moves = R"({"moves": [{"from": "a", "to": )" + name + "}], ";
  EXPECT_EQ(verify(config, moves + R"("solutions": )" + digits + "}").out,
            "Verified: the goal is reached in 1 legal move.\n");
  EXPECT_TRUE(has(verify(config, moves + R"("length": 1)" + digits + "}").out, "length is 1777"));
}

TEST_F(Verify, TellsACoreAnswerFromMovesWhateverTheNames) {
  for (const std::string name : {"->", "->x", "s", "a"}) {
    const std::string config =
        write("named.toml", absl::StrReplaceAll("puzzle = 'tokens'\nedges = [['NAME', 'z']]\n"
                                                "start = ['NAME']\ngoal = ['z']",
                                                {{"NAME", name}}));
    EXPECT_EQ(verify(config, run({"solve", config, "--format=core"}).out).code, 0) << name;
    std::string typed;
    append_move(typed, "", {name, "z", ""});
    EXPECT_EQ(verify(config, typed).code, 0) << name;
  }
}

TEST_F(Verify, ClaimsLegalityNotOptimality) {
  const Result result = verify(
      short_walk(), "Solved in 04 moves\n# a detour\n# a -> c\na->b\nb -> a\na -> b\nb -> c\n");
  EXPECT_EQ(result.code, 0);
  EXPECT_EQ(result.out, "Verified: the goal is reached in 4 legal moves.\n");
}

TEST_F(Verify, SaysWhyASolutionIsWrong) {
  const std::string moves = R"("moves": [{"from": "a", "to": "b"}, {"to": "c", "from": "b"}])";
  const std::vector<std::pair<std::string, std::string>> solutions{
      {"1. a -> b\n2. a -> c\n", "move 2 (a -> c) is illegal"},
      {"1. a -> z\n", "move 1 (a -> z) is illegal"},
      {"1. a -> b\n", "not reached after 1 move"},
      {"Solved in 0 moves (optimal).\n", "not reached after 0 moves"},
      {"Solved in 1 move (optimal).\n1. a -> b\n2. b -> c\n", "stated length is 1"},
      {R"({"moves": [{"from": "a", "to": "c"}]})", "move 1 (a -> c) is illegal"},
      {"{" + moves + R"(, "length": 18446744073709551618})", "length is 18446744073709551618"},
  };
  for (const auto& [solution, fault] : solutions) {
    const Result result = verify(short_walk(), solution);
    EXPECT_EQ(result.code, 1) << solution;
    EXPECT_TRUE(has(result.out, fault));
  }
}

TEST_F(Verify, ChecksTheNamedPiece) {
  const std::string tower = write("tower.toml", "puzzle = 'hanoi'\ndisks = 1\npegs = 3");
  EXPECT_EQ(verify(tower, "Disk 1: A -> C").code, 0);
  EXPECT_EQ(verify(tower, "A -> C").code, 0);
  EXPECT_EQ(verify(tower, "disk 2: A -> C").code, 1);
  EXPECT_EQ(verify(tower, R"({"moves": [{"from": "A", "to": "C", "disk": 2}]})").code, 1);
}

TEST_F(Verify, RefusesWhatIsNotOneSolution) {
  const std::string text = run({"solve", short_walk()}).out;
  const std::string json = run({"solve", short_walk(), "--format=json"}).out;
  const std::vector<std::pair<std::string, std::string>> files{
      {"", "no moves"},
      {"\n\na -> b\nb to c\n", "solution:4: expected a move"},
      {"\x1b[32mSolved in 2 moves\n", R"(not '\x1b[32mSolved)"},
      {"hall -> back door\n", "if a name has spaces, put it in double quotes"},
      {"\"a -> b\n", "solution:1: expected a move"},
      {std::string("\xFF\xFE"
                   "a\0 \0-\0>\0 \0b\0",
                   14),
       "UTF-16"},
      {text + text, "second solution"},
      {json + json, "takes one solution"},
      {json.substr(0, json.size() - 10), "parse error"},
      {run({"solve", short_walk(), "--no-moves"}).out, "--no-moves"},
      {run({"solve", short_walk(), "--no-moves", "--format=json"}).out, "--no-moves"},
      {run({"solve", dead_end()}).out, "not a solution"},
      {run({"solve", dead_end(), "--format=json"}).out, "not a solution"},
      {R"({"moves": [{"from": "a"}]})", "move 1 needs"},
      {R"({"moves": [{"from": "a", "to": ["b"]}]})", "move 1 needs"},
      {R"({"moves": [["a", "b"]]})", "move 1 must be an object"},
      {R"({"moves": [{"from": "z", "from": "a", "to": "b"}]})", "move 1 has \"from\" twice"},
      {"a -> b\n#1 -> c\nb -> c\n", "solution:2: '#1 -> c' could be a comment or a move"},
      {"Solved in 1,023 moves\n", "solution:1: expected a move"},
      {R"({"moves": {}})", "one list"},
      {R"({"moves": [], "length": "0"})", "whole number"},
  };
  for (const auto& [file, cause] : files) {
    const Result result = verify(short_walk(), file);
    EXPECT_EQ(result.code, 2) << cause;
    EXPECT_TRUE(has(result.err, cause));
  }
  EXPECT_TRUE(has(run({"verify", short_walk(), path("absent")}).err, "No such file"));
  EXPECT_TRUE(has(run({"verify", short_walk(), path(".")}).err, "Is a directory"));
}

TEST_F(Verify, AnswersInJson) {
  const auto answer = [&](const std::string& solution) {
    return run({"verify", short_walk(), write("solution", solution), "--format=json"}).out;
  };
  EXPECT_TRUE(has(answer("a -> b\nb -> c"), R"("status":"verified","length":2,)"));
  EXPECT_TRUE(has(answer("a -> b"), R"("status":"wrong","legal_moves":1,"message":"the goal)"));
  EXPECT_TRUE(has(answer("?"), R"("status":"error","message":)"));
}

TEST(MoveText, AnyNamesReadBackAsWritten) {
  const std::vector<std::string> parts{"a",  "é", "→", " ", "-", ">",  "->", ":",     "\"",
                                       "\\", "#", "1", ".", "{", "\n", "\t", "colour"};
  std::mt19937 random(1);
  const auto name = [&] {
    std::string text;
    for (auto count = random() % 4; count > 0; --count) text += parts[random() % parts.size()];
    return text;
  };
  for (int trial = 0; trial < 5000; ++trial) {
    const Move move{name(), name(), name()};
    std::string line = trial % 2 == 0 ? "" : "12. ";
    append_move(line, "colour", move);
    ASSERT_EQ(line.find('\n'), std::string::npos) << line;
    ASSERT_TRUE(parse_move(line, "colour") == move) << line;
  }
}

}  // namespace
}  // namespace geodesic::cli
