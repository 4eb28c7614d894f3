#include "cli/ranks/launch.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <fcntl.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "engine/runtime/machine.h"

namespace geodesic::cli {
namespace {

std::string text_in(const char* variable) {
  const char* text = std::getenv(variable);
  return text == nullptr ? "" : text;
}

int number_in(const char* variable) { return std::atoi(text_in(variable).c_str()); }

// Slurm lists the tasks of each node, and shortens 4,4,4,2 to "4(x3),2".
int slurm_tasks_on_node() {
  int node = number_in("SLURM_NODEID");
  for (const auto piece : absl::StrSplit(text_in("SLURM_STEP_TASKS_PER_NODE"), ',')) {
    const std::string item(piece);
    const std::size_t times = item.find('x');
    node -= times == std::string::npos ? 1 : std::atoi(item.c_str() + times + 1);
    if (node < 0) return std::atoi(item.c_str());
  }
  return 1;
}

struct Launcher {
  const char* name;
  const char* ranks;  // the variables that hold these
  const char* rank;
  int (*ranks_on_machine)();
};

// mpirun may itself start by way of srun, so Slurm comes last.
constexpr std::array kLaunchers{
    Launcher{"Open MPI", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK",
             [] { return number_in("OMPI_COMM_WORLD_LOCAL_SIZE"); }},
    Launcher{"MPICH", "PMI_SIZE", "PMI_RANK",
             [] { return std::max(number_in("MPI_LOCALNRANKS"), slurm_tasks_on_node()); }},
    Launcher{"srun", "SLURM_STEP_NUM_TASKS", "SLURM_PROCID", slurm_tasks_on_node}};

bool has_in_environment(pid_t process, const char* variable) {
  std::ifstream entries(absl::StrCat("/proc/", process, "/environ"));
  for (std::string entry; std::getline(entries, entry, '\0');) {
    if (entry.starts_with(absl::StrCat(variable, "="))) return true;
  }
  return false;
}

pid_t parent_of(pid_t process) {
  std::ifstream lines(absl::StrCat("/proc/", process, "/status"));
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("PPid:")) return std::atoi(line.c_str() + std::strlen("PPid:"));
  }
  return 0;
}

// A rank's own mask may be its alone or be shared; that of the launcher is what all of them share.
// The launcher is the nearest ancestor that has no rank.
int cores_of_launcher(const Launcher& launcher) {
  pid_t process = getppid();
  while (process > 1 && has_in_environment(process, launcher.rank)) process = parent_of(process);
  cpu_set_t mask;
  return sched_getaffinity(process, sizeof(mask), &mask) == 0 ? CPU_COUNT(&mask) : usable_cores();
}

}  // namespace

std::optional<Launch> launch_of_process() {
  for (const Launcher& launcher : kLaunchers) {
    const int ranks = number_in(launcher.ranks);
    if (ranks == 1) break;
    if (ranks < 1) continue;
    const int here = std::clamp(launcher.ranks_on_machine(), 1, ranks);
    return Launch{launcher.name,
                  &launcher == &kLaunchers.front(),
                  has_in_environment(getppid(), launcher.rank),
                  number_in(launcher.rank),
                  ranks,
                  {here, share_of_cores(here, cores_of_launcher(launcher))}};
  }
  return std::nullopt;
}

bool is_launched_directly(const std::vector<std::string>& words) {
  return number_in("OMPI_NUM_APP_CTX") == 1 &&
         text_in("OMPI_COMMAND") == program_invocation_short_name &&
         text_in("OMPI_ARGV") == absl::StrJoin(words, " ");
}

bool claim_rank(const Launch& launch) {
  const std::string folder = text_in("PMIX_SERVER_TMPDIR");  // the launcher removes it at the end
  if (folder.empty()) return true;
  const std::string mark =
      absl::StrCat(folder, "/geodesic.", text_in("PMIX_NAMESPACE"), ".", launch.rank);
  const int file = open(mark.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (file < 0) return errno != EEXIST;
  close(file);
  return true;
}

}  // namespace geodesic::cli
