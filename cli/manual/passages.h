#pragma once

#include <array>

// What --help and the man page both say.

namespace geodesic::cli {

inline constexpr const char* kPurpose =
    "shortest solutions of Hanoi, token and sliding-tile puzzles";

inline constexpr const char* kWhatAConfigIs =
    "A CONFIG is a TOML file, or two files in the CoRe Challenge's form:\n"
    "GRAPH.col TOKENS.dat, whose rule is jump unless you add --set rule=slide, or\n"
    "generate made them for sliding.\n";

inline constexpr std::array kExitCodeMeanings{
    "solved, explored, generated or verified",
    "proven unsolvable; for verify, the solution is wrong",
    "bad usage or input",
    "stopped by a limit, a signal or the machine; nothing is claimed",
};

}  // namespace geodesic::cli
