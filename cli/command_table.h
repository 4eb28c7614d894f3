#pragma once

#include <string>
#include <vector>

#include "cli/exit_code.h"
#include "cli/io/console.h"
#include "cli/options.h"

namespace geodesic::cli {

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
