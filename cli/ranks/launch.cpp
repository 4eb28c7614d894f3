#include "cli/ranks/launch.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <dlfcn.h>
#include <fcntl.h>

#include <cstdlib>
#include <filesystem>
#include <memory>
#include <ostream>
#include <stdexcept>

#include "cli/failure.h"
#include "cli/program.h"
#include "cli/ranks/ranks.h"
#include "engine/core/input_error.h"

namespace geodesic::cli {
namespace {

int number_in(const char* variable, int otherwise) {
  const char* text = std::getenv(variable);
  int number = 0;
  return text != nullptr && absl::SimpleAtoi(text, &number) ? number : otherwise;
}

std::filesystem::path find_module() {
  const auto folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  for (const char* place : {"geodesic_mpi.so", "../lib/geodesic/geodesic_mpi.so"}) {
    if (std::filesystem::exists(folder / place)) return folder / place;
  }
  throw InputError(
      "several ranks were launched, but this geodesic was built without MPI, or moved without its "
      "geodesic_mpi.so; install Open MPI (libopenmpi-dev) and build again");
}

std::unique_ptr<Network> join_network() {
  // Open MPI's own plugins look for its symbols among the global ones.
  void* module = dlopen(find_module().c_str(), RTLD_NOW | RTLD_GLOBAL);
  void* join = module == nullptr ? nullptr : dlsym(module, "geodesic_join_mpi");
  if (join == nullptr) throw std::runtime_error(absl::StrCat("cannot load MPI: ", dlerror()));
  return std::unique_ptr<Network>(
      reinterpret_cast<decltype(&geodesic_join_mpi)>(join)(static_cast<int>(ExitCode::stopped)));
}

ExitCode run_on_first_rank(const Launch& launch, const std::vector<std::string>& words,
                           Console& console) {
  if (launch.rank != 0) return ExitCode::success;
  console.messages.notice("only solve and explore use several ranks; the first runs this alone");
  return run_program(words, console);
}

}  // namespace

std::optional<Launch> launch_of_process() {
  const int ranks = number_in("OMPI_COMM_WORLD_SIZE", 1);
  if (ranks <= 1) return std::nullopt;
  return Launch{number_in("OMPI_COMM_WORLD_RANK", 0), ranks,
                number_in("OMPI_COMM_WORLD_LOCAL_RANK", 0),
                std::max(1, number_in("OMPI_COMM_WORLD_LOCAL_SIZE", 1))};
}

ExitCode run_rank(const Launch& launch, const std::vector<std::string>& words, Console& console) {
  if (words.empty() || (words.front() != "solve" && words.front() != "explore"))
    return run_on_first_rank(launch, words, console);

  std::unique_ptr<Network> network;
  try {
    network = join_network();
  } catch (const std::exception&) {
    if (launch.rank_on_machine != 0) return ExitCode::success;  // once a machine is enough
    const Failure failure = current_failure();
    console.messages.error(failure.message);
    return failure.code;
  }

  Ranks ranks(*network, launch.ranks_on_machine);
  std::ostream nowhere(nullptr);
  Console silent{Output(open("/dev/null", O_WRONLY), console.interrupted), Messages(nowhere, false),
                 console.interrupted};
  Console& own = ranks.is_first() ? console : silent;
  own.ranks = &ranks;
  const ExitCode code = run_program(words, own);
  own.ranks = nullptr;
  ranks.begin_job(false);
  return ranks.is_first() ? code : ExitCode::success;
}

}  // namespace geodesic::cli
