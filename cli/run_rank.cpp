#include "cli/run_rank.h"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_cat.h>
#include <dlfcn.h>
#include <fcntl.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <memory>
#include <ostream>
#include <stdexcept>

#include "cli/io/failure.h"
#include "cli/program.h"
#include "cli/ranks/ranks.h"
#include "engine/model/errors.h"

namespace geodesic::cli {
namespace {

std::atomic<bool> is_joining = false;

// Null if there is none.
void* load_module() {
  const auto folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  for (const char* place : {"geodesic_mpi.so", "../lib/geodesic/geodesic_mpi.so"}) {
    if (!std::filesystem::exists(folder / place)) continue;
    // Open MPI's own plugins look for its symbols among the global ones.
    if (void* module = dlopen((folder / place).c_str(), RTLD_NOW | RTLD_GLOBAL)) return module;
    throw std::runtime_error(absl::StrCat("cannot load MPI: ", dlerror()));
  }
  return nullptr;
}

template <class Function>
Function* function_in(void* module, const char* name) {
  if (void* found = dlsym(module, name)) return reinterpret_cast<Function*>(found);
  throw std::runtime_error(absl::StrCat("cannot load MPI: ", dlerror()));
}

// Null if this build cannot reach the other processes. srun and MPICH may then be meant to start
// independent copies, but Open MPI's mpirun is not.
std::unique_ptr<Network> join_network(const Launch& launch) {
  void* const module = load_module();
  if (module == nullptr && launch.is_open_mpi) {
    throw InputError(
        "several ranks were launched, but this geodesic was built without MPI, or moved without "
        "its geodesic_mpi.so; install Open MPI (libopenmpi-dev) and build again");
  }
  if (module == nullptr ||
      !function_in<decltype(geodesic_knows_launcher)>(module, "geodesic_knows_launcher")())
    return nullptr;
  is_joining = true;
  const absl::Cleanup joined = [] { is_joining = false; };
  const auto join = function_in<decltype(geodesic_join_mpi)>(module, "geodesic_join_mpi");
  return std::unique_ptr<Network>(join(static_cast<int>(ExitCode::stopped)));
}

ExitCode run_together(Network& network, const std::vector<std::string>& words, Console& console) {
  Ranks ranks(network);
  std::ostream nowhere(nullptr);
  Console silent{Output(open("/dev/null", O_WRONLY), console.interrupted), Messages(nowhere, false),
                 console.interrupted, nullptr, console.share};
  Console& own = ranks.is_first() ? console : silent;
  own.ranks = &ranks;
  const ExitCode code = run_program(words, own);
  own.ranks = nullptr;
  return ranks.disband(code);
}

}  // namespace

bool is_joining_ranks() { return is_joining; }

ExitCode run_rank(const Launch& launch, const std::vector<std::string>& words, Console& console) {
  const auto has = [&](const char* word) { return std::ranges::count(words, word) != 0; };
  const auto run_alone = [&](const std::string& why) {
    if (!has("--quiet") && !has("-q")) console.messages.notice(why);
    return run_program(words, console);
  };
  const bool searches = !words.empty() && (words.front() == "solve" || words.front() == "explore");
  if (launch.is_open_mpi && !searches && is_launched_directly(words)) {
    if (launch.rank != 0) return ExitCode::success;  // mpirun then returns the code of the first
    return run_alone("only solve and explore use several ranks; the first runs this alone");
  }

  console.share = launch.share;
  const std::string process = absl::StrCat("process ", launch.rank, " of ", launch.ranks);
  if (!searches) return run_program(words, console);
  if (!launch.is_open_mpi && launch.is_in_script) {
    return run_alone(absl::StrCat(process, " works alone: to search together, ", launch.launcher,
                                  " must start geodesic itself, not a script"));
  }
  if (launch.is_open_mpi && !claim_rank(launch))
    return run_alone(process +
                     " works alone: the ranks of one mpirun can search together only once");

  std::unique_ptr<Network> network;
  try {
    network = join_network(launch);
  } catch (const std::exception&) {
    const Failure failure = current_failure();
    console.messages.error(failure.message);
    return failure.code;
  }
  if (network && network->ranks() == launch.ranks) return run_together(*network, words, console);
  return run_alone(absl::StrCat(process, " under ", launch.launcher,
                                " works alone, on its share of the machine; to search together, "
                                "build with that MPI, or use srun --mpi=pmix"));
}

}  // namespace geodesic::cli
