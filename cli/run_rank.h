#pragma once

#include <string>
#include <vector>

#include "cli/io/console.h"
#include "cli/io/failure.h"
#include "cli/ranks/launch.h"

namespace geodesic::cli {

// run_program() for a process that is one of several. Where they search together, the first writes
// to `console`, and all return its exit code. Otherwise each runs the command by itself.
ExitCode run_rank(const Launch& launch, const std::vector<std::string>& words, Console& console);

// Whether MPI is starting. If it fails then, it calls _exit(1), which would read as "unsolvable".
bool is_joining_ranks();

}  // namespace geodesic::cli
