#pragma once

#include <string>
#include <vector>

#include "cli/io/console.h"
#include "cli/io/failure.h"
#include "cli/options/options.h"

// A new command is a function here and a row of the table in cli/commands/command_table.cpp.

namespace geodesic::cli {

ExitCode run_solve(const Options& options, Console& console);
ExitCode explore_graph_family(const Options& options, Console& console);
ExitCode run_explore(const Options& options, Console& console);
ExitCode run_verify(const Options& options, Console& console);
ExitCode run_render(const Options& options, Console& console);
ExitCode run_generate(const Options& options, Console& console);
ExitCode run_scale(const Options& options, Console& console);
ExitCode run_examples(const Options& options, Console& console);

struct Command {
  std::string name;
  std::string arguments;
  std::string summary;
  std::string details;
  std::string example;
  OptionGroups options;
  ExitCode (*run)(const Options&, Console&);
};

const std::vector<Command>& all_commands();

// Throws InputError, with a suggestion, for an unknown one.
const Command& command_named(const std::string& name);

}  // namespace geodesic::cli
