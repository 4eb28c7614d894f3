#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <array>
#include <cerrno>
#include <thread>

#include "tests/cli/harness.h"

// What is written to files, also on file systems that fail late or lack a feature.

namespace geodesic::cli {
namespace {

class OutputFiles : public CliTest {
 protected:
  // Runs a command on a thread for which one system call always fails.
  Result run_where(std::uint32_t call, std::uint32_t error,
                   const std::vector<std::string>& words) const {
    Result result;
    std::jthread([&] {
      std::array<sock_filter, 4> steps{
          {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
           BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1),
           BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | error),
           BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}};
      const sock_fprog filter{steps.size(), steps.data()};
      ASSERT_EQ(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), 0);
      ASSERT_EQ(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter), 0);
      result = run(words);
    }).join();
    return result;
  }

  std::vector<std::string> explore_to(const std::string& depth) const {
    return {"explore",     kFourPegs, "--set=disks=6", "--method=bfs", "--threads=1",
            "--max-depth", depth,     "--work-dir",    path("work")};
  }
};

TEST_F(OutputFiles, HoldWhatStdoutWould) {
  for (const std::vector<std::string>& words :
       {std::vector<std::string>{"solve", kGardner, dead_end()},
        {"explore", kClassic, "--max-depth=3"}}) {
    std::vector<std::string> redirected = words;
    redirected.insert(redirected.end(), {"--output", path("result")});
    const Result result = run(redirected);
    const Result printed = run(words);
    EXPECT_EQ(result.out, "");
    EXPECT_EQ(result.code, printed.code);
    EXPECT_EQ(read("result"), printed.out);
  }
  EXPECT_EQ(run({"scale", kClassic, "--threads=1", "-o", path("result")}).out, "");
  EXPECT_TRUE(has(read("result"), "speed-up"));
}

TEST_F(OutputFiles, ReplaceNoInput) {
  const std::string graph = write("g.csv", "a,b");
  const std::string text = "puzzle = 'tokens'\ngraph = 'g.csv'\nstart = ['a']\ngoal = ['b']";
  const std::string config = write("p.toml", text);
  EXPECT_EQ(run({"solve", config, "-o", config}).code, 2);
  EXPECT_EQ(run({"solve", kClassic, config, kClassic, "-o", graph}).code, 2);
  EXPECT_EQ(run({"solve", kClassic, write("bad.toml", "graph = 'g.csv'"), "-o", graph}).code, 2);
  EXPECT_EQ(read("p.toml"), text);
  EXPECT_EQ(read("g.csv"), "a,b");
}

TEST_F(OutputFiles, KeepAnEarlierResultRatherThanAnError) {
  const std::vector<std::string> failing{"solve", path("missing.toml"), "--format=json", "-o",
                                         path("result")};
  EXPECT_EQ(run(failing).code, 2);
  EXPECT_TRUE(has(read("result"), R"("status":"error")"));
  write("result", "earlier");
  EXPECT_EQ(run(failing).code, 2);
  EXPECT_EQ(read("result"), "earlier");
}

TEST_F(OutputFiles, AFailureThatShowsOnlyOnClosingOrSyncingIsCodeThreeAndReplacesNothing) {
  EXPECT_TRUE(has(run_where(SYS_close, EDQUOT, {"--version"}).err, "quota exceeded"));
  for (const char* command : {"solve", "render", "generate"}) {
    for (const std::uint32_t call : {SYS_close, SYS_fsync}) {
      const Result result = run_where(
          call, EDQUOT, {command, kClassic, "--set=disks=2", "-o", write("kept.svg", "earlier")});
      EXPECT_EQ(result.code, 3) << command;
      EXPECT_TRUE(has(result.err, "kept.svg: Disk quota exceeded"));
      EXPECT_EQ(read("kept.svg"), "earlier");
    }
  }
}

TEST_F(OutputFiles, AWorkFileThatFailsToCloseLeavesTheCheckpoint) {
  run(explore_to("4"));
  EXPECT_TRUE(has(run_where(SYS_close, EDQUOT, explore_to("8")).err, "quota exceeded"));
  std::filesystem::remove(path("work/geodesic.lock"));  // it could not be closed either
  EXPECT_TRUE(has(run(explore_to("8")).err, "resuming at depth 4"));
}

TEST_F(OutputFiles, AWorkFolderNeedsNeitherLocksNorSyncs) {
  EXPECT_TRUE(has(run_where(SYS_fsync, EINVAL, explore_to("4")).out, "the depth limit"));
  for (const std::uint32_t error : {ENOSYS, ENOLCK}) {
    const Result result = run_where(SYS_flock, error, explore_to("4"));
    EXPECT_TRUE(has(result.err, "without locks"));
    EXPECT_TRUE(has(result.err, "resuming at depth 4"));
  }
}

}  // namespace
}  // namespace geodesic::cli
