#include <fcntl.h>
#include <unistd.h>
#include <nlohmann/json.hpp>

#include <sstream>

#include "cli/commands/job.h"
#include "tests/cli/harness.h"

namespace geodesic::cli {
namespace {

using Json = nlohmann::json;

std::vector<Json> objects_in(const std::string& text) {
  std::vector<Json> objects;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) objects.push_back(Json::parse(line));
  return objects;
}

using Solve = CliTest;
using Explore = CliTest;

TEST_F(Solve, ResultsGoToStdoutAndNoticesToStderr) {
  const Result result = run({"solve", short_walk()});
  EXPECT_EQ(result.code, 0);
  EXPECT_EQ(result.out, "Solved in 2 moves (optimal).\n1. a -> b\n2. b -> c\n");
  EXPECT_TRUE(has(result.err, "expanded"));
  EXPECT_EQ(run({"solve", short_walk(), "--quiet"}).err, "");
  EXPECT_EQ(run({"solve", short_walk(), "--no-moves"}).out, "Solved in 2 moves (optimal).\n");
}

TEST_F(Solve, TextIsTheSameOnAnyNumberOfThreads) {
  const std::string alone = run({"solve", kGardner, "--threads", "1"}).out;
  EXPECT_TRUE(has(alone, "Solved in 25 moves"));
  EXPECT_EQ(run({"solve", kGardner, "--threads", "5"}).out, alone);
}

TEST_F(Solve, JsonHasEveryField) {
  const Json result = Json::parse(run({"solve", kClassic, "--set", "disks=1", "--format", "json",
                                       "--method", "bfs", "--threads", "3"})
                                      .out);
  EXPECT_EQ(result.at("config"), kClassic);
  EXPECT_EQ(result.at("status"), "solved");
  EXPECT_EQ(result.at("length"), 1);
  EXPECT_EQ(result.at("optimal"), true);
  EXPECT_EQ(result.at("moves"), Json::parse(R"([{"from": "A", "to": "C", "disk": 1}])"));
  EXPECT_EQ(result.at("method"), "bfs");
  EXPECT_EQ(result.at("threads"), 3);
  for (const char* cost : {"expanded", "generated", "seconds", "peak_memory_bytes"}) {
    EXPECT_GT(result.at(cost).get<double>(), 0) << cost;
  }
}

TEST_F(Solve, LengthsAreBareDigitsAtAnySize) {
  EXPECT_TRUE(has(run({"solve", kClassic, "--set", "disks=64", "--no-moves"}).out,
                  "Solved in 18446744073709551615 moves"));
  EXPECT_TRUE(has(run({"solve", kClassic, "--set=disks=70", "--no-moves", "--format=json"}).out,
                  R"("length":1180591620717411303423,)"));
}

TEST_F(Solve, TriesEveryConfigAndReturnsTheHighestCode) {
  const std::string broken = write("caf\xE9.toml", "puzzle = \"hanoi\"\ndisk = 3\n");
  const Result result = run({"solve", dead_end(), broken, short_walk(), "--format", "json"});
  EXPECT_EQ(result.code, 2);
  const std::vector<Json> lines = objects_in(result.out);
  ASSERT_EQ(lines.size(), 3U);
  EXPECT_EQ(lines[0].at("status"), "unsolvable");
  EXPECT_NE(lines[0].at("proof"), "");
  EXPECT_EQ(lines[1].at("status"), "error");
  EXPECT_TRUE(has(lines[1].at("message"), ".toml:2"));
  EXPECT_EQ(lines[2].at("status"), "solved");

  const Result text = run({"solve", dead_end(), short_walk()});
  EXPECT_EQ(text.code, 1);
  EXPECT_TRUE(has(text.out, "# " + dead_end() + "\nUnsolvable: "));
  EXPECT_TRUE(has(text.out, "# " + short_walk() + "\nSolved in 2"));
}

TEST_F(Solve, ALimitGivesTheFinishedLayersAndTheBound) {
  std::vector<std::string> words{"solve", short_walk(), "--method", "bfs", "--max-depth", "1"};
  const Result text = run(words);
  EXPECT_EQ(text.code, 3);
  EXPECT_EQ(text.out,
            "Stopped by the depth limit.\n"
            "No solution is shorter than 2 moves.\n"
            "   depth          states\n"
            "       0               1\n"
            "       1               1\n");
  words.emplace_back("--format=json");
  const Json result = Json::parse(run(words).out);
  EXPECT_EQ(result.at("status"), "limit");
  EXPECT_EQ(result.at("limit"), "depth");
  EXPECT_EQ(result.at("lower_bound"), 2);
  EXPECT_EQ(result.at("layers"), Json::array({1, 1}));
  EXPECT_FALSE(result.contains("length"));
}

TEST_F(Solve, ALimitAmongTheMovesStillEndsTheJson) {
  const Result result =
      run({"solve", kClassic, "--set", "disks=64", "--time-limit", "1ms", "--format", "json"});
  EXPECT_EQ(result.code, 3);
  EXPECT_TRUE(has(result.out, R"(],"status":"limit","limit":"time",)"));
  EXPECT_TRUE(Json::accept(result.out));
}

TEST_F(Solve, AnInterruptSkipsTheRemainingConfigs) {
  const Result result = run({"solve", kGardner, kGardner, "--format", "json"}, true);
  EXPECT_EQ(result.code, 3);
  EXPECT_EQ(Json::parse(result.out).at("limit"), "interrupt");
  EXPECT_TRUE(has(result.err, "skipped 1 config"));
}

TEST_F(Solve, ClassroomConfigsPrintTheirLinesAndNothingElse) {
  const auto two_disks = [&](const std::string& name, const std::string& option) {
    const Result result =
        run({"solve", kConfigs + "hanoi/classroom/" + name + ".toml", "--set=disks=2", option});
    EXPECT_EQ(result.code, 0);
    EXPECT_EQ(result.err, "");
    return result.out;
  };
  EXPECT_EQ(two_disks("posts", "--format=text"),
            "move disk 1 from post 2 to post 1\nmove disk 2 from post 2 to post 0\n"
            "move disk 1 from post 1 to post 0\n");
  EXPECT_EQ(two_disks("total-moves", "--format=text"),
            "Move disk 1 from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C\n"
            "Total number of moves: 3\n");
  EXPECT_EQ(two_disks("count-first", "--format=text"),
            "3\nMove 1 from A to B\nMove 2 from A to C\nMove 1 from B to C\n");
  EXPECT_EQ(two_disks("rods", "--no-moves"), "Total steps: 3\n");
  EXPECT_EQ(two_disks("posts", "--no-moves"), "Solved in 3 moves (optimal).\n");
}

// A tower of 16,383 moves, which meets a fault after some of them.
class FaultyPuzzle final : public Puzzle {
 public:
  FaultyPuzzle(int moves, void (*fault)()) : moves_left_(moves), fault_(fault) {}

  Problem problem() const override { return real_->problem(); }
  std::unique_ptr<Referee> referee() const override { return real_->referee(); }
  PieceKind piece_kind() const override { return real_->piece_kind(); }
  nlohmann::json describe(StateView state) const override { return real_->describe(state); }
  Move move_between(StateView before, StateView after) const override {
    if (moves_left_-- == 0) fault_();
    return real_->move_between(before, after);
  }

 private:
  std::unique_ptr<Puzzle> real_ = parse_puzzle("puzzle = 'hanoi'\ndisks = 14", "test").puzzle;
  mutable int moves_left_;
  void (*fault_)();
};

// Runs a solve whose moves end in `fault` after `moves` of them.
Result solve_with_fault(const std::string& config, Format format, int moves, void (*fault)(),
                        const std::string& out_path) {
  const std::atomic<bool> interrupted = false;
  const int out = creat(out_path.c_str(), 0600);
  std::ostringstream err;
  Console console{Output(out, interrupted), Messages(err, false), interrupted};
  Options options;
  options.format = format;
  const ExitCode code =
      for_each_config(sources_in({config}), options, console, [&](const Job& job) {
        Answer answer = solve(LoadedPuzzle{std::make_unique<FaultyPuzzle>(moves, fault)});
        job.report.write(answer);
        return answer.cut ? ExitCode::stopped : ExitCode::success;
      });
  close(out);
  return {static_cast<int>(code), "", err.str()};
}

TEST_F(Solve, ABugClaimsNothing) {
  const auto bug = [] { throw std::logic_error("the referee refused a move"); };
  const Result result = solve_with_fault(short_walk(), Format::text, 3, bug, path("out"));
  EXPECT_EQ(result.code, 3);
  EXPECT_TRUE(has(result.err, "a bug in geodesic"));
  EXPECT_EQ(read("out"), "");

  EXPECT_EQ(solve_with_fault(short_walk(), Format::json, 9000, bug, path("out")).code, 3);
  const Json line = Json::parse(read("out"));
  EXPECT_EQ(line.at("status"), "error");
  EXPECT_FALSE(line.contains("optimal"));
}

TEST_F(Solve, RefusedMemoryIsTheMemoryLimit) {
  const auto refuse = [] { throw std::bad_alloc(); };
  EXPECT_EQ(solve_with_fault(short_walk(), Format::json, 3, refuse, path("out")).code, 3);
  const Json line = Json::parse(read("out"));
  EXPECT_EQ(line.at("status"), "limit");
  EXPECT_EQ(line.at("limit"), "memory");
  EXPECT_EQ(line.at("lower_bound"), 16383);

  EXPECT_EQ(solve_with_fault(short_walk(), Format::text, 1, refuse, path("out")).code, 3);
  EXPECT_TRUE(
      has(read("out"), "B\nStopped by the memory limit.\nThe sequence above is incomplete"));
}

TEST_F(Explore, GivesLayersRadiusAndFarthest) {
  const Json result = Json::parse(run({"explore", short_walk(), "--format", "json"}).out);
  EXPECT_EQ(result.at("status"), "complete");
  EXPECT_EQ(result.at("states"), 3);
  EXPECT_EQ(result.at("radius"), 2);
  EXPECT_EQ(result.at("layers"), Json::array({1, 1, 1}));
  EXPECT_EQ(result.at("farthest"), Json::parse(R"([["c"]])"));

  const Result text = run({"explore", short_walk()});
  EXPECT_EQ(text.code, 0);
  EXPECT_TRUE(has(text.out, "Explored 3 states; the radius is 2.\n"));
  EXPECT_TRUE(has(text.out, "The farthest states:\n  [\"c\"]\n"));
}

TEST_F(Explore, EachLimitIsNamed) {
  for (const auto& [option, name] : {std::pair{"--max-depth=3", "depth"},
                                     {"--time-limit=20ms", "time"},
                                     {"--memory-limit=1M", "memory"}}) {
    const Result result = run({"explore", kFourPegs, "--set=disks=20", option, "--format=json"});
    EXPECT_EQ(result.code, 3);
    const Json line = Json::parse(result.out);
    EXPECT_EQ(line.at("status"), "limit");
    EXPECT_EQ(line.at("limit"), name);
    EXPECT_FALSE(line.contains("farthest"));
  }
}

}  // namespace
}  // namespace geodesic::cli
