#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "tests/cli/harness.h"

// What a command may take of the machine: memory and threads.

namespace geodesic::cli {
namespace {

class Memory : public CliTest {
 protected:
  struct Measured {
    int code = -1;
    std::string text;  // of stdout and stderr
    std::size_t peak_bytes = 0;
  };

  // Runs the executable in the test's folder, where "@" stands for that of the configs. A child
  // inherits its parent's peak, so this adopts a grandchild by way of the tiny setsid.
  Measured measure(const std::string& line) const {
    const std::string script =
        absl::StrCat(R"(cd "$2" && XDG_CACHE_HOME="$2" exec setsid --fork "$0" )",
                     absl::StrReplaceAll(line, {{"@", R"("$1")"}}), " >text 2>&1");
    const std::string folder = path("");
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    const pid_t child = fork();
    if (child == 0) {
      execlp("sh", "sh", "-c", script.c_str(), GEODESIC_EXECUTABLE, kConfigs.c_str(),
             folder.c_str(), nullptr);
      _exit(127);
    }
    waitpid(child, nullptr, 0);
    int status = -1;
    rusage usage{};
    wait3(&status, 0, &usage);
    prctl(PR_SET_CHILD_SUBREAPER, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("text"),
            static_cast<std::size_t>(usage.ru_maxrss) << 10};
  }

  // Expects `words` in what it writes, and a peak within a tenth of the limit.
  void expect_within(std::size_t mebibytes, const std::string& line, int code,
                     const std::string& words) const {
    SCOPED_TRACE(line);
    const Measured result = measure(absl::StrCat(line, " --memory-limit=", mebibytes, "M"));
    EXPECT_EQ(result.code, code) << result.text;
    EXPECT_TRUE(has(result.text, words));
    EXPECT_LE(result.peak_bytes, (mebibytes << 20) / 10 * 11);
  }
};

TEST_F(Memory, EveryMethodStopsWithinATenthOfTheLimit) {
  const std::string tower = " @hanoi/four-pegs.toml --symmetry=off --set=pegs=6 --set=disks=";
  for (const std::string& line : {
           "explore" + tower + "20 --method=bfs",
           "explore" + tower + "20 --method=bfs --work-dir=work",
           "explore" + tower + "20 --method=dense",
           "solve" + tower + "20 --method=bidirectional",
           "solve" + tower + "20 --method=astar --heuristic=misplaced",
           "solve" + tower + "20 --method=idastar --heuristic=patterns",
           "solve" + tower + "20 --method=symbolic",
           "explore" + tower + "12 --set=pegs=8",
           "solve" + tower + "12 --set=pegs=4 --count --method=bidirectional",
           "explore" + tower + "10 --set=pegs=4 --diameter",
           std::string("explore @tiles/three-by-four.toml --method=dense"),
           std::string("solve @tiles/fifteen.toml @tiles/fifteen.toml --method=bidirectional"),
       }) {
    expect_within(16, line + " --threads=2", 3, "the memory limit");
  }
  expect_within(64, "explore" + tower + "20 --method=dense --threads=64", 3, "the memory limit");
}

TEST_F(Memory, SearchesThatFitEndWithinATenthOfTheLimit) {
  const std::string tower = " @hanoi/four-pegs.toml --symmetry=off --threads=64 --set=disks=";
  expect_within(20, "explore" + tower + "10 --method=disk --work-dir=runs", 0, "1048576 states");
  const std::string resumed = "explore" + tower + "11 --method=bfs --work-dir=work";
  expect_within(32, resumed + " --max-depth=50", 3, "the depth limit");
  expect_within(32, resumed, 0, "4194304 states");
  expect_within(16, "solve" + tower + "7 --method=stubborn", 0, "in 25 moves");
  for (const char* table : {"building the pattern table", "in 33 moves"}) {
    expect_within(24, "solve" + tower + "8 --method=idastar --heuristic=patterns", 0, table);
  }
  expect_within(16, "render" + tower + "6 --output=page.html", 0, "");
  expect_within(32, "generate --vertices=9 --steps=500 --threads=64", 0, "[generated]");
}

TEST_F(Memory, ThePuzzleItselfCounts) {
  const std::string make = "generate --random=grid --vertices=150000 --output=wide.toml";
  expect_within(16, make, 3, "the memory limit");
  ASSERT_EQ(measure(make).code, 0);
  expect_within(16, "solve wide.toml", 3,
                "wide.toml: reading the puzzle takes more than the memory");
  expect_within(16, "solve wide.toml --format=json", 3,
                R"({"config":"wide.toml","status":"error",)");
  expect_within(40, "solve wide.toml --method=bfs", 3, "the memory limit");

  const Measured bare = measure("solve @hanoi/classic.toml --memory-limit=1M");
  EXPECT_EQ(bare.code, 3);
  EXPECT_TRUE(has(bare.text, "the program and the puzzle take"));
}

TEST_F(Memory, ScaleTimesNoRowOnFewerThreadsThanItNames) {
  expect_within(32, "scale @hanoi/classic.toml --threads=1,64 --format=json", 3, R"("runs":[])");
}

class SixtyFourThreads : public CliTest {
 protected:
  // All of the JSON but for the threads, the time and the memory.
  nlohmann::json answer_to(const std::string& line, int threads) const {
    std::vector<std::string> words = absl::StrSplit(line, ' ');
    for (std::string& word : words) {
      word = absl::StrReplaceAll(word, {{"@", kConfigs}, {"%", path("work")}});
    }
    words.insert(words.end(), {"--format=json", absl::StrCat("--threads=", threads)});
    std::filesystem::remove_all(path("work"));
    const Result result = run(words);
    EXPECT_EQ(result.code, 0) << result.err;
    nlohmann::json answer = nlohmann::json::parse(result.out);
    EXPECT_EQ(answer.at("threads"), threads);
    for (const char* field : {"threads", "seconds", "peak_memory_bytes"}) answer.erase(field);
    return answer;
  }
};

TEST_F(SixtyFourThreads, GiveTheAnswersOfOne) {
  for (const char* line : {
           "explore @tiles/eight.toml --method=bfs --farthest=50",
           "explore @tiles/eight.toml --method=dense",
           "explore @tiles/eight.toml --method=disk --work-dir %",
           "explore @hanoi/four-pegs.toml --set=disks=11 --method=dense --work-dir %",
           "explore @hanoi/four-pegs.toml --set=disks=6 --diameter",
           "solve @hanoi/four-pegs.toml --method=bidirectional --count",
           "solve @hanoi/four-pegs.toml --set=disks=6 --method=idastar",
           "solve @hanoi/four-pegs.toml --set=disks=6 --method=symbolic",
           "solve @hanoi/four-pegs.toml --set=disks=7 --method=stubborn",
           "solve @hanoi/four-pegs.toml --set=disks=7 --method=astar",
           "solve @hanoi/four-pegs.toml --set=disks=8 --set=pegs=7",
           "generate --vertices=10 --seed=5 --steps=1000",
       }) {
    EXPECT_EQ(answer_to(line, 64), answer_to(line, 1)) << line;
  }
}

}  // namespace
}  // namespace geodesic::cli
