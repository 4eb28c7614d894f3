#pragma once

#include <array>
#include <string>

#include "cli/commands/commands.h"

// What --help and the man page both say.

namespace geodesic::cli {

inline constexpr const char* kPurpose =
    "shortest solutions of puzzles, or proves that there are none";

inline constexpr const char* kWhatAConfigIs =
    "A CONFIG is a TOML file, or an example's name, such as hanoi/classic. It can\n"
    "also be two files in the CoRe Challenge's form: GRAPH.col TOKENS.dat, whose rule\n"
    "is jump unless you add --set rule=slide, or generate made them for sliding.\n";

inline constexpr std::array kExitCodeMeanings{
    "solved, explored, generated or verified",
    "proven unsolvable; for verify, the solution is wrong",
    "bad usage or input",
    "stopped by a limit, a signal or the machine; nothing is claimed",
};

// All that the program says of itself, written from the tables of its commands and options.

std::string name_and_version();

std::string program_help();
std::string command_help(const Command& command);

std::string man_page();

std::string bash_completion();
std::string zsh_completion();

}  // namespace geodesic::cli
