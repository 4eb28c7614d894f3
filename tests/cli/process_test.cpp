#include <sys/wait.h>
#include <unistd.h>

#include "tests/cli/harness.h"

// What only a real process shows: signals, pipes and the standard streams.

namespace geodesic::cli {
namespace {

class Process : public CliTest {
 protected:
  // Runs `script` in bash, where $0 is geodesic and $1 is `config`.
  Result shell(const std::string& script, const std::string& config) const {
    const std::string text =
        R"(exec >"$2/out" 2>"$2/err"; cd "$2"; export XDG_CACHE_HOME="$2"; )" + script;
    const std::string folder = path("");
    const pid_t child = fork();
    if (child == 0) {
      execlp("bash", "bash", "-c", text.c_str(), GEODESIC_EXECUTABLE, config.c_str(),
             folder.c_str(), nullptr);
      _exit(127);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("out"), read("err")};
  }
};

TEST_F(Process, SolvePipesIntoVerify) {
  const Result result = shell(R"("$0" solve - <"$1" | "$0" verify "$1" -)", kGardner);
  EXPECT_EQ(result.code, 0);
  EXPECT_EQ(result.out, "Verified: the goal is reached in 25 legal moves.\n");
}

TEST_F(Process, KeepsPatternTablesInTheCacheFolder) {
  const Result result = shell(R"(
    run() { "$0" solve "$1" --set disks=8 --heuristic patterns; }
    run "$1" >built && run "$1" >loaded 2>notices && cmp built loaded && ! grep building notices &&
    XDG_CACHE_HOME= HOME="$PWD" run "$1" >/dev/null && diff -r geodesic .cache/geodesic)",
                              GEODESIC_SOURCE_DIR "/configs/hanoi/four-pegs.toml");
  EXPECT_EQ(result.code, 0) << result.out;
  EXPECT_TRUE(has(result.err, "building the pattern table"));
}

TEST_F(Process, ReturnsTheExitCode) {
  EXPECT_EQ(shell(R"("$0" solve "$1")", dead_end()).code, 1);
  EXPECT_EQ(shell(R"(echo 'puzzle =' | "$0" solve -)", "").code, 2);
}

TEST_F(Process, SixtyFourDisksStreamUntilThePipeCloses) {
  const Result result = shell(R"(trap '' PIPE; "$0" solve "$1" --set disks=64 | head -n 2)",
                              kConfigs + "hanoi/classroom/total-moves.toml");
  EXPECT_EQ(result.out, "Move disk 1 from A to B\nMove disk 2 from A to C\n");
  EXPECT_EQ(result.err, "");
}

TEST_F(Process, OutputThatCannotBeWrittenIsCodeThree) {
  for (const auto& [script, cause] :
       {std::pair{R"("$0" solve "$1" >/dev/full)", "No space left"},
        {R"("$0" solve "$1" --set disks=64 >/dev/full)", "No space left"},
        {R"("$0" --version >/dev/full)", "No space left"},
        {R"("$0" solve "$1" >&-)", "Bad file descriptor"},
        {R"(ulimit -f 8; "$0" solve "$1" --set disks=64 >moves)", "File too large"}}) {
    const Result result = shell(script, kClassic);
    EXPECT_EQ(result.code, 3) << script;
    EXPECT_TRUE(has(result.err, cause));
  }
}

TEST_F(Process, ThreadsThatTheSystemRefusesAreCodeThree) {
  const Result result =
      shell(R"(ulimit -v 200000; "$0" explore "$1" --set disks=20 --threads 1000)", kFourPegs);
  EXPECT_EQ(result.code, 3) << result.err;
}

TEST_F(Process, ASignalEndsTheSearchWithAReport) {
  for (const std::string name : {"INT", "TERM"}) {
    // The first notice shows that the search has begun.
    const Result result = shell(R"(rm -f notices; mkfifo notices
      "$0" explore "$1" "$1" --set disks=20 2>notices &
      exec <notices; read -r; kill -)" +
                                    name + " $!; cat >&2; wait $!",
                                kFourPegs);
    EXPECT_EQ(result.code, 3);
    EXPECT_TRUE(has(result.out, "Stopped by an interrupt."));
    EXPECT_TRUE(has(result.err, "skipped 1 config"));
  }
}

TEST_F(Process, ASignalEndsItEvenIfNobodyReads) {
  const Result result = shell(R"(mkfifo moves; "$0" solve "$1" --set disks=64 >moves &
    exec <moves; read -r; kill -TERM $!; wait $!)",
                              kClassic);
  EXPECT_EQ(result.code, 3);
}

}  // namespace
}  // namespace geodesic::cli
