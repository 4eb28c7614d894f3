#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/exit_code.h"
#include "cli/io/console.h"

namespace geodesic::cli {

// What Open MPI's mpirun tells a process about its job.
struct Launch {
  int rank = 0;
  int ranks = 1;
  int rank_on_machine = 0;
  int ranks_on_machine = 1;
};

// Nothing, unless this process is one of several ranks.
std::optional<Launch> launch_of_process();

// run_program() for such a process. The first rank writes to `console` and returns the exit code.
// The others are silent and return success, so that mpirun passes the first one's code on.
ExitCode run_rank(const Launch& launch, const std::vector<std::string>& words, Console& console);

}  // namespace geodesic::cli
