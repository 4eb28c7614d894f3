#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/io/console.h"

namespace geodesic::cli {

// What a launcher, such as mpirun, tells a process about its job.
struct Launch {
  const char* launcher = "";
  bool is_open_mpi = false;
  bool is_in_script = false;  // its parent has the same rank
  int rank = 0;
  int ranks = 1;
  Share share;
};

// Nothing, unless this process is one of several.
std::optional<Launch> launch_of_process();

// Whether the launcher itself gave these very words to every rank, with no script between. Only it
// then sees the exit code.
bool is_launched_directly(const std::vector<std::string>& words);

// True only once for each rank of a job, since MPI lets only one of its processes join.
bool claim_rank(const Launch& launch);

}  // namespace geodesic::cli
