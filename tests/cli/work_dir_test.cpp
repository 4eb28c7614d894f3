#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <random>
#include <regex>
#include <thread>

#include "engine/model/errors.h"
#include "engine/plan/planner.h"
#include "engine/runtime/machine.h"
#include "engine/work/work_folder.h"
#include "puzzles/api/load.h"
#include "tests/cli/harness.h"

namespace geodesic::cli {
namespace {

using Words = std::vector<std::string>;
using Seconds = std::chrono::duration<double>;

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

// A JSON report without what differs from run to run.
std::string answer_in(const std::string& json) {
  static const std::regex measured(R"re("(threads|seconds|peak_memory_bytes)": ?[-+.e0-9]+)re");
  return std::regex_replace(json, measured, "");
}

class WorkDir : public CliTest {
 protected:
  Words in_folder() const { return {"--work-dir", path("work")}; }
  void begin_anew() const { std::filesystem::remove_all(path("work")); }

  // Runs the real executable, and returns whether it was still there to be killed after `delay`.
  bool kill_after(Seconds delay, Words words) const {
    words.insert(words.begin(), GEODESIC_EXECUTABLE);
    std::vector<char*> pointers;
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    const int failure =
        posix_spawn(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) throw std::system_error(failure, std::generic_category());
    std::this_thread::sleep_for(delay);
    kill(child, SIGKILL);
    int status = 0;
    waitpid(child, &status, 0);
    EXPECT_TRUE(WIFSIGNALED(status) ? WTERMSIG(status) == SIGKILL : WEXITSTATUS(status) == 0);
    return WIFSIGNALED(status);
  }

  // Stops a search at each of the depths, and expects it to end as it does without a folder.
  void expect_same_in_stages(Words command, const Words& depths) const {
    command = command + Words{"--format", "json"};
    const Result unbroken = run(command);
    begin_anew();
    for (const std::string& depth : depths) {
      ASSERT_EQ(run(command + in_folder() + Words{"--max-depth", depth, "--threads", "3"}).code, 3);
    }
    for (const std::string news : {"resuming at depth ", "resuming a finished search"}) {
      const Result resumed = run(command + in_folder());
      EXPECT_TRUE(has(resumed.err, news));
      EXPECT_EQ(answer_in(resumed.out), answer_in(unbroken.out));
    }
  }
};

TEST_F(WorkDir, ThirtyKillsAtRandomMomentsChangeNothing) {
  const Words hanoi{kFourPegs, "--symmetry", "off", "--format", "json", "--quiet", "--method"};
  const Words commands[] = {
      Words{"explore"} + hanoi + Words{"bfs", "--set", "disks=10"},
      Words{"explore"} + hanoi + Words{"bfs", "--set", "disks=9", "--set", "arcs=cyclic"},
      Words{"solve"} + hanoi + Words{"bidirectional", "--set", "disks=11"},
      Words{"explore"} + hanoi + Words{"disk", "--set", "disks=9"},
      Words{"explore"} + hanoi + Words{"dense", "--set", "disks=12"}};
  std::mt19937 random(7);
  int kills = 0;
  for (const Words& command : commands) {
    begin_anew();
    const auto began = std::chrono::steady_clock::now();
    const std::string expected = answer_in(run(command + in_folder()).out);
    std::uniform_real_distribution<double> moment(
        0, Seconds(std::chrono::steady_clock::now() - began).count());
    for (int round = 0; round < 2; ++round) {
      begin_anew();
      for (const std::string threads : {"1", "2", "3"}) {
        kills += kill_after(Seconds(moment(random) / 2),
                            command + in_folder() + Words{"--threads", threads});
      }
      const Result resumed = run(command + in_folder());
      ASSERT_EQ(resumed.code, 0) << resumed.err;
      ASSERT_EQ(answer_in(resumed.out), expected);
    }
  }
  EXPECT_GT(kills, 0);
}

TEST_F(WorkDir, EveryLayeredMethodResumes) {
  const std::string eight = kConfigs + "tiles/eight.toml";
  expect_same_in_stages({"explore", eight, "--method", "dense"}, {"1", "9", "22"});
  expect_same_in_stages({"solve", eight, "--method", "dense"}, {"1", "20"});
  expect_same_in_stages({"solve", eight, "--method", "dense", "--no-moves"}, {"20"});
  expect_same_in_stages({"explore", kFourPegs, "--set", "disks=6", "--method", "bfs"}, {"7", "8"});
  expect_same_in_stages({"solve", kGardner, "--method", "bidirectional"}, {"3", "12"});
  expect_same_in_stages({"solve", kGardner, "--method", "stubborn"}, {"12"});
}

TEST_F(WorkDir, ThePartsOfAPuzzleHaveAFolderEach) {
  std::string edges;
  for (int vertex = 1; vertex < 40; ++vertex) {
    if (vertex != 20)
      edges += "[" + std::to_string(vertex) + "," + std::to_string(vertex + 1) + "],";
  }
  const std::string config = write("paths.toml", "puzzle = 'tokens'\nedges = [" + edges +
                                                     "]\nstart = [1, 3, 21]\ngoal = [18, 20, 40]");
  const Words command{"solve", config, "--format", "json", "--method", "stubborn"};
  for (int time = 0; time < 2; ++time) {
    const Result result = run(command + in_folder());
    EXPECT_EQ(answer_in(result.out), answer_in(run(command).out));
    EXPECT_EQ(result.err.find("part-1") != std::string::npos, time == 1) << result.err;
  }
}

TEST_F(WorkDir, EachValueOfARangeHasAFolder) {
  const Words command{"explore", kFourPegs, "--set", "disks=2..4", "--components"};
  const Result first = run(command + in_folder());
  const Result second = run(command + in_folder());
  EXPECT_EQ(first.out, run(command).out);
  EXPECT_EQ(second.out, first.out);
  EXPECT_TRUE(has(second.err, "disks=3: resuming"));
}

TEST_F(WorkDir, AFolderIsForOneSearchHoweverItIsWritten) {
  const std::string rest = "puzzle = 'tokens'\nstart = ['a']\ngoal = ['c']\n";
  write("one.txt", "a b\nb c\n");
  write("copy.txt", "a b\nb c\n");
  const std::string config = write("walk.toml", "graph = 'one.txt'\n" + rest);
  const Words command = Words{"solve", config, "--method", "bfs"} + in_folder();
  ASSERT_EQ(run(command).code, 0);

  for (const Words& other : {Words{"--set", "goal=['b']"}, Words{"--set", "rule=jump"},
                             Words{"--symmetry", "off"}, Words{"--no-moves"}}) {
    const Result result = run(command + other);
    EXPECT_EQ(result.code, 2);
    EXPECT_TRUE(has(result.err, "another puzzle"));
  }
  EXPECT_EQ(run(Words{"explore", config} + in_folder()).code, 2);
  EXPECT_TRUE(has(run(command + Words{"--method", "bidirectional"}).err, "a checkpoint of bfs"));
  write("one.txt", "a b\nb c\na c\n");
  EXPECT_EQ(run(command).code, 2);

  write("walk.toml", rest + "# moved\ntitle = 'A walk'\ngraph = 'copy.txt'");
  EXPECT_TRUE(has(run(command + Words{"--threads", "1", "--time-limit", "1h"}).err, "resuming"));
}

TEST_F(WorkDir, TheFilesAndSettingsOfAVariantCount) {
  const Words command = Words{"explore", write("board.col", "p 3 2\ne 1 2\ne 2 3\n"),
                              write("ends.dat", "s 1\nt 3\n"), "--set", "rule=add-remove"} +
                        in_folder();
  ASSERT_EQ(run(command + Words{"--set", "threshold=0"}).code, 0);
  EXPECT_TRUE(has(run(command + Words{"--set", "threshold=1"}).err, "another puzzle"));
  write("board.col", "p 3 1\ne 1 2\n");
  EXPECT_TRUE(has(run(command + Words{"--set", "threshold=0"}).err, "another puzzle"));
}

TEST_F(WorkDir, RefusesTheStatesOfAnotherSymmetryGroup) {
  const Problem problem = load_puzzle(kFourPegs, {"disks=5"}).puzzle->problem();
  using Generators = std::vector<Relabelling>;
  const auto census = [&](Method method, const Generators& group, std::uint64_t max_depth) {
    Problem under_group = problem;
    under_group.symmetries = [&](std::span<const State>, Runtime&) { return group; };
    WorkFolder folder(path("work"), "puzzle");
    Runtime runtime({.max_depth = max_depth});
    return explore(under_group, {.method = method, .work_folder = &folder}, runtime);
  };
  const Relabelling middle{.variables = {}, .values = {0, 2, 1, 3}};
  const Relabelling last{.variables = {}, .values = {0, 1, 3, 2}};
  for (const Method method : {Method::bfs, Method::dense, Method::disk}) {
    begin_anew();
    ASSERT_EQ(census(method, {middle, last}, 6).limit, Limit::depth);
    EXPECT_THROW(census(method, {}, 99), InputError);
    EXPECT_THROW(census(method, {middle}, 99), InputError);
    EXPECT_EQ(census(method, {last, middle}, 99).states, 1024);
    EXPECT_EQ(census(method, {}, 99).states, 1024);  // an answer holds under any
  }
}

TEST_F(WorkDir, RefusesAFileOrAFolderInUse) {
  EXPECT_TRUE(has(run({"explore", kClassic, "--work-dir", kClassic}).err, "not a folder"));
  const WorkFolder held(path("work"), "any");
  const Result result = run(Words{"explore", kClassic} + in_folder());
  EXPECT_EQ(result.code, 2);
  EXPECT_TRUE(has(result.err, "in use"));
}

TEST_F(WorkDir, AutoMovesToDiskWhenMemoryRunsOut) {
  const Problem problem = load_puzzle(kFourPegs, {"pegs=10", "disks=6"}).puzzle->problem();
  std::string notices;
  const auto census = [&](std::size_t bytes, WorkFolder* folder) {
    Runtime runtime({.threads = 1, .on_notice = [&](const std::string& line) { notices += line; }});
    const Reservation the_rest(runtime.memory(), runtime.memory().available() - bytes);
    return explore(problem, {.symmetry = false, .work_folder = folder}, runtime);
  };
  constexpr std::size_t kLittle = 7 << 20;
  const Outcome expected = census(100 << 20, nullptr);
  for (const std::string news : {"the memory has run outresuming", "holds its checkpoint"}) {
    WorkFolder folder(path("work"), "puzzle");
    const Outcome outcome = census(kLittle, &folder);
    EXPECT_TRUE(has(notices, news));
    EXPECT_EQ(outcome.method, "disk");
    EXPECT_EQ(outcome.layers, expected.layers);
    EXPECT_EQ(outcome.cost.generated, expected.cost.generated);
  }
}

TEST_F(WorkDir, IsAdvisedOnlyWhereDiskHasMemoryToWorkIn) {
  const auto advice_under = [&](std::size_t limit) {
    return run({"explore", kFourPegs, "--set=disks=20", "--threads=1", "--memory-limit",
                std::to_string(limit)})
        .err;
  };
  EXPECT_TRUE(has(advice_under(resident_bytes() + (std::size_t{16} << 20)), "--work-dir"));
  EXPECT_FALSE(has(advice_under(4096), "--work-dir"));
}

TEST_F(WorkDir, DiskLeavesACheckpointThatItCannotTakeOver) {
  const std::pair<Words, std::string> searches[] = {
      {{"explore", kConfigs + "tiles/eight.toml"}, "dense"},
      {{"solve", kConfigs + "tokens/subway.toml"}, "bidirectional"}};
  for (const auto& [command, method] : searches) {
    begin_anew();
    const Words first = command + in_folder() + Words{"--method", method};
    const Words on_disk = command + in_folder() + Words{"--method", "disk"};
    ASSERT_EQ(run(first + Words{"--max-depth", "9"}).code, 3);
    ASSERT_EQ(run(on_disk + Words{"--max-depth", "5"}).code, 3);
    const Result resumed = run(on_disk);
    EXPECT_TRUE(has(resumed.err, "resuming at depth 5"));
    EXPECT_EQ(resumed.out, run(command + Words{"--method", "bfs"}).out);
    EXPECT_TRUE(has(run(first).err, "resuming at depth 9"));
  }
}

TEST_F(WorkDir, ARunWithTooLittleMemoryLosesNoCheckpoint) {
  const Problem problem = load_puzzle(kConfigs + "tiles/three-by-four.toml", {}).puzzle->problem();
  WorkFolder folder(path("work"), "puzzle");
  const auto method_in = [&](std::size_t bytes) {
    Runtime runtime({.threads = 1, .max_depth = 3});
    const Reservation the_rest(runtime.memory(), runtime.memory().available() - bytes);
    return explore(problem, {.work_folder = &folder}, runtime).method;
  };
  EXPECT_EQ(method_in(200 << 20), "dense");
  EXPECT_EQ(method_in(20 << 20), "disk");
  EXPECT_EQ(method_in(200 << 20), "dense");
}

TEST_F(WorkDir, SaysWhenThereAreNoCheckpoints) {
  EXPECT_TRUE(has(run(Words{"solve", kClassic, "--method", "astar"} + in_folder()).err,
                  "keeps no checkpoints"));
}

}  // namespace
}  // namespace geodesic::cli
