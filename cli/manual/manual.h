#pragma once

#include <string>

#include "cli/command_table.h"

// All that the program says of itself, written from the tables of its commands and options.

namespace geodesic::cli {

std::string name_and_version();

std::string program_help();
std::string command_help(const Command& command);

std::string man_page();

std::string bash_completion();
std::string zsh_completion();

}  // namespace geodesic::cli
