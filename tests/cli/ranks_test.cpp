#include <absl/strings/str_cat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <regex>

#include "tests/cli/harness.h"

// Real ranks under mpirun, over shared memory and loopback only.

namespace geodesic::cli {
namespace {

constexpr const char* kPrelude = R"(
  exec >"$1/out" 2>"$1/err" </dev/null
  mpirun=(timeout -k 5 120 mpirun --oversubscribe --bind-to none
    --mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo
    --mca odls_base_sigkill_timeout 0)
  ((EUID != 0)) || mpirun+=(--allow-run-as-root)
  export LSAN_OPTIONS=detect_leaks=0  # Open MPI leaks, in plugins that are gone by then
  geodesic=$0 folder=$1
  shift
)";

class Launched : public CliTest {
 protected:
  // Runs `script` in bash, with the variables of the prelude, and `words` as its arguments.
  Result shell(const std::string& script, const std::vector<std::string>& words = {}) const {
    std::vector<std::string> line{"bash", "-c", kPrelude + script, GEODESIC_EXECUTABLE, path("")};
    line.insert(line.end(), words.begin(), words.end());
    std::vector<char*> pointers(line.size() + 1);
    std::ranges::transform(line, pointers.begin(), [](std::string& word) { return word.data(); });
    const pid_t child = fork();
    if (child == 0) _exit(execvp("bash", pointers.data()));
    int status = 0;
    waitpid(child, &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("out"), read("err")};
  }
};

TEST_F(Launched, WithoutTheModuleNoRankClaimsAResult) {
  const Result result = shell(R"(cp "$geodesic" "$folder/moved"
    OMPI_COMM_WORLD_SIZE=2 OMPI_COMM_WORLD_RANK=1 "$folder/moved" "$@")",
                              {"solve", kGardner});
  EXPECT_EQ(result.code, 2);
  EXPECT_EQ(result.out, "");
  EXPECT_TRUE(has(result.err, "built without MPI"));
}

TEST_F(Launched, CopiesUnderOtherLaunchersSaySoAndShareTheMachine) {
  for (const std::string variables :
       {"PMI_SIZE=2000 PMI_RANK=1 MPI_LOCALNRANKS=1024",
        "SLURM_STEP_NUM_TASKS=2000 SLURM_NODEID=3 SLURM_STEP_TASKS_PER_NODE='1(x3),1024,1'"}) {
    const Result result = shell(variables + R"( "$geodesic" "$@")",
                                {"explore", kFourPegs, "--set=disks=20", "--set=pegs=8",
                                 "--symmetry=off", "--method=bfs", "--format=json"});
    EXPECT_TRUE(has(result.err, "works alone"));
    EXPECT_TRUE(has(result.out, R"("limit":"memory")"));
    EXPECT_TRUE(has(result.out, R"("threads":1,)"));
  }
}

class Mpirun : public Launched {
 protected:
  void SetUp() override {
    Launched::SetUp();
    if (!exists(std::filesystem::path(GEODESIC_EXECUTABLE).replace_filename("geodesic_mpi.so")))
      GTEST_SKIP() << "built without MPI";
  }

  Result on(int ranks, const std::vector<std::string>& words) const {
    return shell(absl::StrCat(R"("${mpirun[@]}" -n )", ranks, R"( "$geodesic" "$@")"), words);
  }

  void expect_as_alone(int ranks, const std::vector<std::string>& words, int code) const {
    static const std::regex costs(R"("seconds":.*)");
    const Result alone = run(words);
    const Result together = on(ranks, words);
    EXPECT_EQ(alone.code, code);
    EXPECT_EQ(together.code, code) << together.err;
    EXPECT_EQ(std::regex_replace(together.out, costs, ""),
              std::regex_replace(alone.out, costs, ""));
  }

  // Starts a search on three ranks, and runs `script` once it has begun. $last is the last rank.
  Result during_search(const std::string& script, const std::vector<std::string>& words) const {
    return shell(R"(mkfifo "$folder/notices"
      "${mpirun[@]}" -n 3 bash -c 'echo $$ >"$0/$OMPI_COMM_WORLD_RANK"; exec "$@"' \
        "$folder" "$geodesic" "$@" 2>"$folder/notices" &
      exec <"$folder/notices"; while read -r && [[ $REPLY != *"on 3 ranks"* ]]; do :; done
      last=$(<"$folder/2")
      )" + script + "; cat >&2; wait $!",
                 words);
  }
};

TEST_F(Mpirun, ExploresAsASingleProcessDoes) {
  for (const int ranks : {2, 8}) {
    expect_as_alone(ranks,
                    {"explore", kFourPegs, kConfigs + "hanoi/cyclic.toml", "--set", "disks=4..5",
                     "--method=bfs", "--diameter", "--format=json", "--threads=1"},
                    0);
  }
  expect_as_alone(3,
                  {"explore", kConfigs + "tiles/fifteen.toml", "--method=bfs", "--max-depth=15",
                   "--format=json", "--threads=2"},
                  3);
}

TEST_F(Mpirun, SolvesAsASingleProcessDoes) {
  expect_as_alone(4, {"solve", kGardner, dead_end(), "--method=bidirectional", "--count"}, 1);
  expect_as_alone(2, {"solve", path("missing.toml"), kGardner, "--method=bfs"}, 2);
}

TEST_F(Mpirun, WhatIsNotForAClusterRunsOnce) {
  expect_as_alone(3, {"solve", kGardner, "--method=astar"}, 0);
  expect_as_alone(3, {"--version"}, 0);
}

TEST_F(Mpirun, InAScriptNoProcessClaimsWhatItDidNotDo) {
  const Result result = shell(R"(cd "$folder"; echo 'a -> c' >wrong
    "${mpirun[@]}" -n 2 sh -c 'me=$OMPI_COMM_WORLD_RANK; exec 3>codes-$me >/dev/null
      "$0" verify "$1" wrong; echo $? >&3
      "$0" generate --vertices 5 --steps 9 -o $me.toml; test -s $me.toml; echo $? >&3
      "$0" solve "$2"; echo $? >&3
      "$0" solve "$1" >second-$me; echo $? >&3' "$geodesic" "$@")",
                              {short_walk(), dead_end()});
  for (const std::string rank : {"0", "1"}) {
    EXPECT_EQ(read("codes-" + rank), "1\n0\n1\n0\n") << result.err;
    EXPECT_TRUE(has(read("second-" + rank), "Solved in 2 moves"));
  }
}

TEST_F(Mpirun, AFailureToStartDoesNotReadAsUnsolvable) {
  const Result result = shell(R"(OMPI_MCA_pml=none OMPI_MCA_ess_singleton_isolated=1 \
    OMPI_COMM_WORLD_SIZE=2 "$geodesic" solve "$1")",
                              {kGardner});
  EXPECT_EQ(result.code, 3) << result.err;
}

TEST_F(Mpirun, TheFirstRankWritesTheOutputFileOrFails) {
  EXPECT_EQ(on(2, {"solve", kGardner, "--output", path("result")}).code, 0);
  EXPECT_TRUE(has(read("result"), "Solved in 25 moves"));
  EXPECT_EQ(on(2, {"solve", kGardner, "--output", path("missing/result")}).code, 3);
}

TEST_F(Mpirun, AllRanksGetTheConfigOnStandardInput) {
  const Result result = shell(R"("${mpirun[@]}" -n 3 "$geodesic" solve - <"$1")", {kGardner});
  EXPECT_EQ(result.code, 0) << result.err;
  EXPECT_EQ(result.out, run({"solve", kGardner, "--method=bidirectional"}).out);
}

TEST_F(Mpirun, OneRanksTroubleIsEveryones) {
  const Result result = shell(R"("${mpirun[@]}" -n 2 "$geodesic" explore "$1" "$1" "$1" "${@:3}" \
    : -n 1 "$geodesic" explore missing.toml "$2" "$1" "${@:3}" --memory-limit 24M)",
                              {kFourPegs, kClassic, "--set", "disks=20", "--format=json"});
  EXPECT_EQ(result.code, 3);
  EXPECT_TRUE(has(result.err, "rank 2: missing.toml: cannot be read"));
  EXPECT_TRUE(has(result.err, "rank 2 was given another puzzle"));
  EXPECT_TRUE(has(result.out, R"("status":"limit","limit":"memory")"));
}

TEST_F(Mpirun, ASignalToOneRankStopsAllWithAReport) {
  const Result result = during_search(R"(kill -TERM "$last")",
                                      {"explore", kFourPegs, kFourPegs, "--set", "disks=20"});
  EXPECT_EQ(result.code, 3);
  EXPECT_TRUE(has(result.out, "Stopped by an interrupt."));
  EXPECT_TRUE(has(result.err, "skipped 1 config"));
}

TEST_F(Mpirun, AKilledRankEndsTheJobWithoutAClaimAndTheSameCommandResumes) {
  std::vector<std::string> words{"explore",      kFourPegs,    "--set",     "disks=20",
                                 "--method=bfs", "--work-dir", path("work")};
  const Result killed = during_search(R"(
    for ((tries = 0; tries < 6000; ++tries)); do
      saved=("$folder"/work/rank-*/*.checkpoint)
      [[ ${saved[*]} == *rank-0*rank-1*rank-2* ]] && break || sleep 0.01
    done
    kill -KILL "$last")",
                                      words);
  EXPECT_EQ(killed.code, 128 + SIGKILL);
  EXPECT_EQ(killed.out, "");

  const Result fewer = on(2, words);
  EXPECT_EQ(fewer.code, 2);
  EXPECT_TRUE(has(fewer.err, "holds the work of 3 ranks"));
  EXPECT_TRUE(has(run(words).err, "holds the work of 3 ranks"));

  // The limit must lie past the checkpoint, wherever the kill has left that.
  Result resumed;
  words.emplace_back();
  for (int depth = 60; resumed.code < 0 || has(resumed.err, "past the depth limit"); depth += 10) {
    words.back() = absl::StrCat("--max-depth=", depth);
    resumed = on(3, words);
  }
  EXPECT_TRUE(has(resumed.err, "resuming at depth"));
  EXPECT_EQ(resumed.out,
            run({"explore", kFourPegs, "--set", "disks=20", "--method=bfs", words.back()}).out);
}

}  // namespace
}  // namespace geodesic::cli
