#include <absl/strings/str_cat.h>

#include "cli/commands/commands.h"
#include "engine/model/errors.h"
#include "puzzles/input/config/value.h"

namespace geodesic::cli {

const std::vector<Command>& all_commands() {
  using enum OptionGroup;
  static const std::vector<Command> commands{
      {"solve",
       "CONFIG...",
       "Find a shortest solution, or prove that there is none",
       "Every config is tried, and the highest exit code is returned. '-' is stdin.",
       "geodesic solve configs/hanoi/four-pegs.toml --set disks=8",
       {help, common, search, limits, thread_count, long_runs, solution, solutions, results_file},
       run_solve},
      {"explore",
       "CONFIG...",
       "Count the reachable states by depth; show the farthest",
       "Every config is tried, and the highest exit code is returned. '-' is stdin.",
       "geodesic explore configs/hanoi/classic.toml --format json",
       {help, common, table_format, search, limits, thread_count, long_runs, census, results_file},
       run_explore},
      {"verify",
       "CONFIG SOLUTION",
       "Replay a solution under the plain rules",
       "SOLUTION is what solve writes: default text, JSON or core. '-' is stdin.\n"
       "A right solution is legal and reaches the goal; it need not be shortest.\n"
       "SOLUTION can also be a certificate that there is none.\n"
       "The limits are for the search of --compare.",
       "geodesic solve puzzle.toml | geodesic verify puzzle.toml -",
       {help, common, plain_format, comparison, limits, thread_count},
       run_verify},
      {"generate",
       "[CONFIG]",
       "Write a config of a hard or large puzzle",
       "With --vertices it searches for a token board, with --graphs it tries given ones,\n"
       "and with --random it makes a large one. Given a CONFIG, it keeps the board and\n"
       "picks the start and the goal. A search ends after 60 s, unless you set --steps or\n"
       "--time-limit. The config goes to stdout or --output; FILE.col gets a .col/.dat pair.",
       "geodesic generate --vertices 11 --tokens 4 --moves 25 --output coins.toml",
       {help, common, plain_format, limits, thread_count, generation, output},
       run_generate},
      {"render",
       "CONFIG...",
       "Draw a puzzle, or make a page on which to play it",
       "--output names the file: .svg for the start and the goal, .dot for the state\n"
       "graph, .html for a playable page, or .pdf for sheets to print. In the last two,\n"
       "several configs make a pack. Each one's search takes at most 30 s, unless\n"
       "you set --time-limit.",
       "geodesic render configs/tokens/four-coins.toml --output coins.html",
       {help, common, search, search_in_memory, limits, thread_count, solution, output, preface},
       run_render},
      {"scale",
       "CONFIG",
       "Time searches over several thread counts",
       "After an untimed warm-up, the counts take turns, and each one's median is shown.\n"
       "Every run must give the same answer. --time-limit is for all runs of one method\n"
       "and size together.",
       "geodesic scale configs/hanoi/four-pegs.toml --set disks=14 --explore",
       {help, common, table_format, search, limits, solution, scaling, results_file},
       run_scale},
      {"examples",
       "[NAME]",
       "List the examples, or print the config of one",
       "Every command takes the name of an example in place of a CONFIG.",
       "geodesic examples hanoi/classic > mine.toml",
       {help},
       run_examples},
  };
  return commands;
}

const Command& command_named(const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : all_commands()) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  throw InputError(absl::StrCat("unknown command '", name, "'", suggestion(name, names)));
}

}  // namespace geodesic::cli
