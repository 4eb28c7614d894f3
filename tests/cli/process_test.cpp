#include <absl/strings/str_cat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/cli/harness.h"

// What only a real process shows: signals, pipes and the standard streams.

namespace geodesic::cli {
namespace {

class Process : public CliTest {
 protected:
  // Runs `script` in bash, where $0 is geodesic and $1 is `config`. `device NAME FILE` gives a
  // device another name: by a copy where it may, since root could replace the target of a link.
  Result shell(const std::string& script, const std::string& config) const {
    const std::string text = R"(exec >"$2/out" 2>"$2/err"; cd "$2"; export XDG_CACHE_HOME="$2"
      device() { { cp -a "/dev/$1" "$2" && : >"$2"; } 2>&- || ln -sf "/dev/$1" "$2"; }
    )" + script;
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

TEST_F(Process, VerifyReadsALongSolutionGzippedOrNot) {
  const Result result = shell(R"(for format in text json; do for filter in cat gzip; do
      "$0" solve "$1" --set disks=13 --format $format | $filter | "$0" verify "$1" - --set disks=13
    done; done | uniq -c)",
                              kClassic);
  EXPECT_EQ(result.out, "      4 Verified: the goal is reached in 8191 legal moves.\n");
}

TEST_F(Process, KeepsPatternTablesInTheCacheFolder) {
  const Result result = shell(R"(
    run() { "$0" solve "$1" --set disks=8 --heuristic patterns; }
    run "$1" >built && run "$1" >loaded 2>notices && cmp built loaded && ! grep building notices &&
    XDG_CACHE_HOME= HOME="$PWD" run "$1" >/dev/null && diff -r geodesic .cache/geodesic &&
    [[ $(stat -c %a geodesic .cache .cache/geodesic) == $'700\n700\n700' ]])",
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
        {R"(device full result; "$0" solve "$1" --output result)", "No space left"},
        {R"("$0" explore "$1" --output missing/result)", "its folder does not exist"},
        {R"("$0" --version >/dev/full)", "No space left"},
        {R"("$0" solve "$1" >&-)", "Bad file descriptor"},
        {R"("$0" explore "$1" --work-dir work >&-)", "Bad file descriptor"},
        {R"(ulimit -f 1; "$0" explore "$1" --set disks=12 --set pegs=4 --method bfs \
            --max-depth 40 --work-dir limited)",
         "File too large"},
        {R"(device full full.svg; "$0" explore "$1" --plot full.svg)", "No space left"},
        {R"(ulimit -f 8; "$0" solve "$1" --set disks=64 >moves)", "File too large"}}) {
    const Result result = shell(script, kClassic);
    EXPECT_EQ(result.code, 3) << script;
    EXPECT_TRUE(has(result.err, cause));
  }
}

TEST_F(Process, NoFileTakesThePlaceOfAClosedStream) {
  const Result result =
      shell(R"("$0" explore "$1" --work-dir work 2>&- && ! "$0" solve - <&-)", kClassic);
  EXPECT_EQ(result.code, 0);
  EXPECT_EQ(read("work/geodesic.lock"), "");
  EXPECT_TRUE(has(result.err, "Bad file descriptor"));
}

TEST_F(Process, AFailedWriteLeavesTheFilesThatWereThere) {
  // A page; and a config that fits beside a graph that does not.
  const Result result = shell(R"(mkdir kept; cd kept
    write() {
      "$0" render "$1" --set disks=$2 --output page.html
      "$0" generate --random grid --vertices 40000 --tokens 3 --seed $2 --output large.toml
    }
    write "$1" 3 && cp -r . ../copy && ulimit -f 8 && ! write "$1" 4 && diff -r . ../copy)",
                              kClassic);
  EXPECT_EQ(result.code, 0) << result.out << result.err;
  EXPECT_TRUE(has(result.err, "cannot write page.html: File too large"));
  EXPECT_TRUE(has(result.err, "cannot write large.col: File too large"));
}

TEST_F(Process, AReplacedFileKeepsItsModeAndItsLinks) {
  const Result result = shell(R"(touch own.svg; chmod 600 own.svg; ln -s own.svg link.svg
    "$0" render "$1" --output link.svg; stat -c '%a %F' own.svg link.svg)",
                              kClassic);
  EXPECT_EQ(result.out, "600 regular file\n777 symbolic link\n");
}

TEST_F(Process, NoLinkAndNoRedirectedLogIsReplaced) {
  const Result result = shell(R"(mkdir far; ln -s far/real.svg dangling.svg
    "$0" render "$1" --output dangling.svg; stat -c %F dangling.svg far/real.svg
    ln -s /proc/self/fd/1 stream.svg; echo kept >log
    "$0" render "$1" --output stream.svg >>log; echo $?; cat log
    "$0" render "$1" --output stream.svg | cmp - far/real.svg)",
                              kClassic);
  EXPECT_EQ(result.out, "symbolic link\nregular file\n2\nkept\n");
  EXPECT_EQ(result.code, 0) << result.err;
}

TEST_F(Process, ALayoutThatIsCutShortIsCodeThree) {
  const Result result = shell(
      R"(ulimit -f 4; device null null.svg; "$0" render "$1" --output null.svg)", short_walk());
  EXPECT_EQ(result.code, 3);
  EXPECT_TRUE(has(result.err, "File size limit exceeded"));
}

TEST_F(Process, ALimitedAddressSpaceGivesAWholeResultOnFewerThreads) {
  for (const auto& [words, status] :
       {std::pair{"solve --set disks=9", R"("status":"solved")"},
        {"explore --set disks=11 --method bfs", R"("status":"complete")"},
        {"explore --set disks=20 --set pegs=8 --symmetry off --method bfs",
         R"("limit":"memory")"}}) {
    for (const char* limit : {"-v 512000", "-d 200000"}) {
      const Result result = shell(absl::StrCat("ulimit ", limit, R"(; "$0" )", words,
                                               R"( "$1" --threads 64 --format json)"),
                                  kFourPegs);
      EXPECT_EQ(result.code, has(status, "memory") ? 3 : 0) << result.err;
      EXPECT_TRUE(has(result.out, status));
      EXPECT_TRUE(has(result.err, "of the 64 threads"));
    }
  }
}

TEST_F(Process, NoLimitOnTheStackIsTooSmallOrTooLarge) {
  std::string edges;
  for (int vertex = 1; vertex < 7900; ++vertex)
    absl::StrAppend(&edges, "[", vertex, ",", vertex + 1, "],");
  const std::string config =
      write("path.toml", "puzzle = 'tokens'\nstart = [1]\ngoal = [7900]\nedges = [" + edges + "]");
  for (const char* size : {"$(ulimit -Hs)", "512"}) {
    const Result result =
        shell(absl::StrCat("ulimit -s ", size, R"(; "$0" solve "$1" --method symbolic --no-moves)"),
              config);
    EXPECT_EQ(result.out, "Solved in 7899 moves (optimal).\n") << size;
  }
}

TEST_F(Process, ASignalEndsTheReadingOfAConfig) {
  const Result result = shell(R"(mkfifo stalled.toml; "$0" solve stalled.toml --format json &
    exec 3>stalled.toml; kill -INT $!; wait $!)",
                              "");
  EXPECT_EQ(result.code, 3);
  EXPECT_TRUE(has(result.out, R"("status":"limit","limit":"interrupt")"));
}

TEST_F(Process, TheTimeLimitEndsAReadingButDoesNotCountTheWaitForAPipe) {
  const Result result = shell(R"(mkfifo stalled.csv
    "$0" solve "$1" --time-limit 0.2 --set graph=stalled.csv; echo $?
    { sleep 1.2; echo 'puzzle = "hanoi"'; } | "$0" solve - --set disks=2 --time-limit 1 --no-moves)",
                              write("t.toml", "puzzle = 'tokens'\nstart = [1]\ngoal = [2]"));
  EXPECT_EQ(result.out, "Stopped by the time limit.\n3\nSolved in 3 moves (optimal).\n");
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

TEST_F(Process, ASignalEndsAnEndlessSolution) {
  // More than a pipe holds, so verify has begun to read.
  const Result result = shell(R"(mkfifo moves; "$0" verify "$1" moves &
    exec >moves; yes '' | head -c 2M; kill -TERM $!; yes ''; wait $!)",
                              kClassic);
  EXPECT_EQ(result.code, 3);
  EXPECT_TRUE(has(result.err, "interrupted"));
}

TEST_F(Process, ASignalEndsItEvenIfNobodyReads) {
  const Result result = shell(R"(mkfifo moves; "$0" solve "$1" --set disks=64 >moves &
    exec <moves; read -r; kill -TERM $!; wait $!)",
                              kClassic);
  EXPECT_EQ(result.code, 3);
}

}  // namespace
}  // namespace geodesic::cli
