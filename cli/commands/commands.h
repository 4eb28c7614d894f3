#pragma once

#include "cli/exit_code.h"
#include "cli/io/console.h"
#include "cli/options.h"

// A new command is a function here and a row of the table in cli/command_table.cpp.

namespace geodesic::cli {

ExitCode run_solve(const Options& options, Console& console);
ExitCode run_explore(const Options& options, Console& console);
ExitCode run_verify(const Options& options, Console& console);
ExitCode run_render(const Options& options, Console& console);
ExitCode run_generate(const Options& options, Console& console);
ExitCode run_scale(const Options& options, Console& console);

}  // namespace geodesic::cli
