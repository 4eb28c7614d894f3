#include <zlib.h>

#include "cli/report/report.h"
#include "tests/cli/harness.h"

namespace geodesic::cli {
namespace {

using Words = std::vector<std::string>;
using Cases = std::vector<std::pair<std::string, std::string>>;

// On the path 1 - 2 - 3 - 4 the token on 3 must leave first.
const std::string kPath = "p 4 3\ne 1 2\ne 2 3\ne 3 4\n";
const std::string kEnds = "s 1 3\nt 2 4\n";
const std::string kAnswer = kEnds + "a YES\na 1 3\na 1 4\na 2 4\n";

class Formats : public CliTest {
 protected:
  Result solve(const std::string& graph, const std::string& tokens, const Words& more = {}) const {
    Words words{"solve", write("g.col", graph), write("t.dat", tokens), "--format", "core", "-q"};
    words.insert(words.end(), more.begin(), more.end());
    return run(words);
  }

  Result verify(const std::string& answer) const {
    return run({"verify", write("g.col", kPath), write("t.dat", kEnds), write("out", answer)});
  }

  std::string gzipped(const std::string& name, const std::string& text) const {
    gzFile file = gzopen(path(name).c_str(), "wb");
    gzputs(file, text.c_str());
    gzclose(file);
    return path(name);
  }

  // What a format writes for an outcome that no small puzzle gives.
  std::string report(Format format, const Outcome& outcome) const {
    const std::atomic<bool> interrupted = false;
    Output out(-1, interrupted);
    const SearchOptions options{.request = {.path = false}};
    const SharedPuzzle puzzle = load_puzzle(short_walk());
    Answer answer = outcome.status == Status::complete ? explore(puzzle, options)
                                                       : geodesic::solve(puzzle, options);
    answer.outcome = outcome;
    make_report(format, {out, {"walk.toml", std::nullopt}})->write(answer);
    return out.pending();
  }
};

void expect_refusal(const Result& result, const std::string& message) {
  EXPECT_EQ(result.code, 2) << message;
  EXPECT_EQ(result.out, "");
  EXPECT_TRUE(has(result.err, message));
}

TEST_F(Formats, DimacsInEveryFormGivesOneAnswer) {
  const std::string twice = "e 1 2\ne 2 1\ne 2 3\ne 3 2\ne 3 4\ne 4 3\n";
  for (const std::string& graph :
       Words{kPath, "p edge 4 6\n" + twice, "p col 4 3\n" + twice,
             std::string("\xEF\xBB\xBF") +
                 "c\r\ncomment\r\n\r\nP EDGE 4 3 \r\nn 1 7\r\nE 1\t2\r\n e 2 3\r\ne 4 3",
             "c caf\xE9, in Latin-1\n" + kPath, "c old line ends\rp 4 3\re 1 2\re 2 3\re 3 4\r",
             "c " + std::string(200'000, 'x') + "\n" + kPath}) {
    EXPECT_EQ(solve(graph, "c ends\r\nt 4 2 \r\ns 3 1").out, kAnswer) << graph.substr(0, 80);
  }
}

TEST_F(Formats, BadPairsGetFileLineAndCause) {
  for (const auto& [graph, message] : Cases{
           {"", "g.col:1: the file is empty"},
           {"c nothing", "g.col:1: the header 'p edge VERTICES EDGES' is missing"},
           {"p 1000000 100000000\ne 1 2",
            "g.col:1: the header's edge count is 100000000, but the file lists 1; is it cut off?"},
           {"p 4 1\ne 1 2\u00A0", "g.col:2: expected a vertex's number, not '2<no-break space>'"},
           {"c\r\n\r\ne 1 2", "g.col:3: the header 'p edge VERTICES EDGES' is missing"},
           {"p cnf 4 3", "g.col:1: the header must be"},
           {"p 2000000000 1", "g.col:1: a graph can have at most 1000000 vertices"},
           {"p 4 99999999999999999999999", "g.col:1: a file can list at most"},
           {"p 4 1\ne 0 1", "g.col:2: there is no vertex 0: the file seems to count from 0"},
           {"p 4 1\ne 1 4294967298", "g.col:2: there is no vertex '4294967298'"},
           {"p 4 1\ne 1 -2", "g.col:2: expected a vertex's number, not '-2'"},
           {"p 4 1\ne 2 2", "g.col:2: the edge from vertex 2 to itself"},
           {"p 4 1\ne 1 2 3", "g.col:2: an edge has two vertices, but more follows"},
           {kPath + "e 1 4", "g.col:1: the header's edge count is 3, but the file lists 4"},
           {kPath + kPath, "g.col:5: a second header"},
           {kEnds, "g.col:1: this line gives tokens"}}) {
    expect_refusal(solve(graph, kEnds), message);
  }
  for (const auto& [tokens, message] :
       Cases{{"s 1 2\nt 2 4", "t.dat:1: the start has tokens on the joined vertices '1' and '2'"},
             {"s 1 3\nt 4 4", "t.dat:2: the goal has two tokens on vertex '4'"},
             {"s 1 3\nt 4", "t.dat:2: unequal numbers of tokens"},
             {"s 0 2\nt 1 3", "t.dat:1: there is no vertex 0"},
             {"s 1 3\nt 2 5", "t.dat:2: there is no vertex '5'"},
             {"s 1 3", "the goal is missing"},
             {kEnds + "s 1 4", "t.dat:3: a second start"}}) {
    expect_refusal(solve(kPath, tokens), message);
  }
}

TEST_F(Formats, NoCutOffFileIsSolved) {
  for (std::size_t size = 0; size + 1 < kPath.size(); ++size) {
    EXPECT_EQ(solve(kPath.substr(0, size), kEnds).code, 2) << size;
  }
  const Words words{"solve", gzipped("g.col.gz", kPath), gzipped("t.dat.gz", kEnds),
                    "--format=core"};
  EXPECT_EQ(run(words).out, kAnswer);
  const std::string whole = read("g.col.gz");
  for (std::size_t size = 2; size < whole.size(); ++size) {
    write("g.col.gz", whole.substr(0, size));
    expect_refusal(run(words), "g.col.gz: cannot be read: its gzip data ends early");
  }
}

TEST_F(Formats, APairJumpsUnlessSetAndTakesNoOtherKey) {
  EXPECT_EQ(solve("p 2 0", "s 1\nt 2").out, "s 1\nt 2\na YES\na 1\na 2\n");
  const Result sliding = solve("p 2 0", "s 1\nt 2", {"--set", "rule=slide"});
  EXPECT_EQ(sliding.out, "s 1\nt 2\na NO\n");
  EXPECT_EQ(sliding.code, 1);
  expect_refusal(solve(kPath, kEnds, {"--set", "start=[1]"}), "only 'rule', 'threshold' and");
}

TEST_F(Formats, FilesAreGroupedIntoPuzzles) {
  const std::string graph = write("g.col", kPath);
  const std::string tokens = write("t.dat", kEnds);
  const std::string still = write("u.dat", "s 1\nt 1");
  EXPECT_EQ(run({"solve", tokens, graph, "--format=core"}).out, kAnswer);
  EXPECT_EQ(run({"solve", graph, tokens, still, short_walk(), "--format=core"}).out,
            "c " + tokens + "\n" + kAnswer + "c " + still + "\ns 1\nt 1\na YES\na 1\nc " +
                short_walk() + "\ns a\nt c\na YES\na a\na b\na c\n");
  EXPECT_TRUE(has(run({"explore", graph, tokens}).out, "Explored 3 states"));
  EXPECT_TRUE(has(run({"scale", graph, tokens, "--threads=1"}).out, "Solved in 2 moves"));
  expect_refusal(run({"solve", graph, short_walk()}), "g.col: a graph needs its tokens");
  expect_refusal(run({"solve", tokens}), "t.dat: tokens need their graph");
  expect_refusal(run({"verify", graph, tokens}), "GRAPH.col TOKENS.dat SOLUTION");
}

TEST_F(Formats, CoreClaimsOnlyWhatIsKnown) {
  const Result stopped = solve(kPath, kEnds, {"--max-depth=1"});
  EXPECT_EQ(stopped.out, kEnds + "c Stopped by the depth limit.\n");
  EXPECT_EQ(stopped.code, 3);
  EXPECT_EQ(solve(kPath, kEnds, {"--no-moves"}).out,
            kEnds + "a YES\nc Solved in 2 moves (optimal).\n");
  expect_refusal(run({"solve", kClassic, "--format=core"}), "is for uncoloured tokens");
  expect_refusal(run({"solve", short_walk(), "--set", "vertices=['far end']", "--format=core"}),
                 "cannot write the vertex 'far end'");
  expect_refusal(run({"explore", short_walk(), "--format=core"}), "is for solve");
}

TEST_F(Formats, VerifyReplaysCoreAnswers) {
  for (const std::string& right : Words{kAnswer, "a YES\ra 1 3\ra 1 4\ra 2 4",
                                        "c mine\r\nA yes\r\na 3 1\r\na 4 1 \r\na 4 2"}) {
    EXPECT_EQ(verify(right).out, "Verified: the goal is reached in 2 legal moves.\n");
  }
  for (const auto& [wrong, fault] :
       Cases{{"s 1 4\nt 2 4\na YES", "the 's' line is not the puzzle's start"},
             {"a YES\na 1 4\na 2 4", "state 1 is not the puzzle's start"},
             {"a YES\na 1 3\na 2 4", "state 2 is not one move"},
             {"a YES\na 1 3\na 1 3", "state 2 is not one move"},
             {"a YES\na 1 3\na 1 4 4", "state 2 has two tokens on vertex 4"},
             {"a YES\na 1 3\na 1 9", "state 2 has the unknown vertex '9'"},
             {"a YES\na 1 3\na 2 3\na 2 4", "move 1 (1 -> 2) is illegal"},
             {"a YES\na 1 3\na 1 4", "the goal is not reached after 1 move"}}) {
    const Result result = verify(wrong);
    EXPECT_EQ(result.code, 1);
    EXPECT_TRUE(has(result.out, fault));
  }
  expect_refusal(verify(kEnds + "a NO"), "out:3: 'a NO' has no moves to replay");
  expect_refusal(verify(kEnds), "it has no 'a YES' line");
  expect_refusal(verify(kEnds + "a YES"), "it holds no states");
  expect_refusal(verify(kAnswer + kAnswer), "out:7: a second answer");
}

TEST_F(Formats, AConfigNamesItsGraphFromItsOwnFolder) {
  gzipped("g.col.gz", kPath);
  const std::string config =
      write("p.toml", "puzzle = 'tokens'\ngraph = 'g.col.gz'\nstart = [1, 3]\ngoal = [2, 4]");
  EXPECT_EQ(run({"solve", config, "--format=core"}).out, kAnswer);
  EXPECT_TRUE(has(run({"explore", config, "--set", "vertices=[4, 5]", "--set", "rule=jump"}).out,
                  "Explored 7 states"));
  expect_refusal(run({"solve", config, "--set", "graph=none.g6"}), "none.g6: cannot be read");
  expect_refusal(run({"solve", config, "--set", "edges=[]"}), "p.toml:2: give either");
}

TEST_F(Formats, AnUnprovenLengthComesWithItsLowerBound) {
  Outcome outcome;
  outcome.status = Status::solved;
  outcome.length = 12;
  outcome.lower_bound = 9;
  EXPECT_TRUE(has(report(Format::json, outcome), R"("optimal":false,"lower_bound":9,)"));
  outcome.limit = Limit::time;
  EXPECT_TRUE(has(report(Format::json, outcome), R"("status":"solved","limit":"time")"));
  const std::string line =
      "Solved in 12 moves (not proven shortest). Stopped by the time limit. "
      "No solution is shorter than 9 moves.\n";
  EXPECT_EQ(report(Format::text, outcome), line);
  EXPECT_EQ(report(Format::core, outcome), "s a\nt c\na YES\nc " + line);
}

TEST_F(Formats, CountsPassSixtyFourBits) {
  const std::string large = "18446744073709551616";
  Outcome outcome;
  outcome.status = Status::complete;
  outcome.states = outcome.radius = Integer(1) << 64;
  EXPECT_TRUE(has(report(Format::json, outcome), "\"radius\":" + large + ",\"farthest\""));
  outcome.large_layers = {1, outcome.states};
  EXPECT_TRUE(has(report(Format::json, outcome), "\"layers\":[1," + large + "]"));
  EXPECT_TRUE(has(report(Format::text, outcome), "       1 " + large + "\n"));
}

}  // namespace
}  // namespace geodesic::cli
