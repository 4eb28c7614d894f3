#pragma once

#include <string>
#include <vector>

#include "cli/io/console.h"
#include "cli/io/failure.h"

namespace geodesic::cli {

// Runs a command line, given without the program's name. Every error becomes a message and a code.
ExitCode run_program(const std::vector<std::string>& words, Console& console);

}  // namespace geodesic::cli
