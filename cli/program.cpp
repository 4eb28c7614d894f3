#include "cli/program.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include "cli/commands/commands.h"
#include "cli/failure.h"
#include "cli/options.h"
#include "engine/core/input_error.h"
#include "puzzles/config/suggest.h"

namespace geodesic::cli {
namespace {

struct Command {
  std::string name;
  std::string arguments;
  std::string summary;
  std::string details;
  OptionGroups options;
  ExitCode (*run)(const Options&, Console&);
};

const std::vector<Command>& all_commands() {
  using enum OptionGroup;
  static const std::vector<Command> commands{
      {"solve",
       "CONFIG...",
       "Find a shortest solution, or prove that there is none",
       "Every config is tried, and the highest exit code is returned. '-' is stdin.\n"
       "Example: geodesic solve configs/hanoi/four-pegs.toml --set disks=8",
       {common, search, limits, thread_count, long_runs, solution, solutions},
       run_solve},
      {"explore",
       "CONFIG...",
       "Count the reachable states by depth; show the farthest",
       "Every config is tried, and the highest exit code is returned. '-' is stdin.\n"
       "Example: geodesic explore configs/hanoi/classic.toml --format json",
       {common, search, limits, thread_count, long_runs, census},
       run_explore},
      {"verify",
       "CONFIG SOLUTION",
       "Replay a solution under the plain rules",
       "SOLUTION is what solve writes: default text, JSON or core. '-' is stdin.\n"
       "A right solution is legal and reaches the goal; it need not be shortest.\n"
       "Example: geodesic solve puzzle.toml | geodesic verify puzzle.toml -",
       {common},
       run_verify},
      {"generate",
       "[CONFIG]",
       "Write a config of a hard or large puzzle",
       "With --vertices it searches for a token board, with --graphs it tries given ones,\n"
       "and with --random it makes a large one. Given a CONFIG, it keeps the board and\n"
       "picks the start and the goal. A search ends after 60 s, unless you set --steps or\n"
       "--time-limit. The config goes to stdout or --output; FILE.col gets a .col/.dat pair.\n"
       "Example: geodesic generate --vertices 11 --tokens 4 --moves 25 --output coins.toml",
       {common, limits, thread_count, generation, output},
       run_generate},
      {"render",
       "CONFIG...",
       "Draw a puzzle, or make a page on which to play it",
       "--output names the file: .svg for the start and the goal, .dot for the state\n"
       "graph, or .html for a playable page, where several configs make a pack.\n"
       "A page's search takes at most 30 s, unless you set --time-limit.\n"
       "Example: geodesic render configs/tokens/four-coins.toml --output coins.html",
       {common, search, limits, thread_count, solution, output},
       run_render},
      {"scale",
       "CONFIG",
       "Time one search over several thread counts",
       "After an untimed warm-up, the counts take turns, and each one's median is shown.\n"
       "Every run must give the same answer. --time-limit is for all runs together.\n"
       "Example: geodesic scale configs/hanoi/four-pegs.toml --set disks=14 --explore",
       {common, search, limits, solution, scaling},
       run_scale},
  };
  return commands;
}

constexpr const char* kPairs =
    "A CONFIG is a TOML file, or two files in the CoRe Challenge's form:\n"
    "GRAPH.col TOKENS.dat, whose rule is jump unless you add --set rule=slide.\n";

constexpr const char* kExitCodes = R"(Exit codes:
  0  solved, explored, generated or verified
  1  proven unsolvable; for verify, the solution is wrong
  2  bad usage or input
  3  stopped by a limit, a signal or the machine; nothing is claimed
)";

std::string program_help() {
  std::string help =
      "geodesic finds shortest solutions of Hanoi, token and sliding-tile puzzles.\n\n"
      "Usage: geodesic COMMAND [OPTIONS] FILE...\n"
      "       geodesic COMMAND --help\n"
      "       geodesic --version\n\n"
      "Commands:\n";
  for (const Command& command : all_commands()) {
    absl::StrAppendFormat(&help, "  %-24s%s\n", command.name + ' ' + command.arguments,
                          command.summary);
  }
  return absl::StrCat(help, "\n", kPairs, "\n", kExitCodes);
}

std::string command_help(const Command& command) {
  return absl::StrCat("Usage: geodesic ", command.name, " [OPTIONS] ", command.arguments, "\n\n",
                      command.summary, ".\n", command.details, "\n\n", kPairs, "\n",
                      describe_options(command.options), "\n", kExitCodes);
}

const Command& command_named(const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : all_commands()) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  throw InputError(absl::StrCat("unknown command '", name, "'", suggestion(name, names)));
}

ExitCode show(const std::string& text, Console& console) {
  console.out.print(text);
  console.out.flush();
  return ExitCode::success;
}

ExitCode dispatch(const std::vector<std::string>& words, Console& console) {
  if (words.empty()) throw InputError("no command was given; 'geodesic --help' lists them");
  const std::string& first = words.front();
  if (first == "--version") return show("geodesic " GEODESIC_VERSION "\n", console);
  if (first == "--help" || first == "-h" || first == "help") {
    return show(words.size() > 1 ? command_help(command_named(words[1])) : program_help(), console);
  }
  if (first.starts_with('-')) {
    throw InputError(
        absl::StrCat("a command must come before '", first, "'; 'geodesic --help' lists them"));
  }
  const Command& command = command_named(first);
  const Options options = parse_options({words.begin() + 1, words.end()}, command.options);
  if (options.help) return show(command_help(command), console);
  if (options.format == Format::core && command.run != run_solve) {
    throw InputError("--format core is for solve; " + command.name + " writes text or json" +
                     (command.run == run_verify ? ", and recognises a core answer by itself" : ""));
  }
  if (options.files.empty() && !command.arguments.starts_with('[')) {
    throw InputError(absl::StrCat(command.name, " needs ", command.arguments, "; see 'geodesic ",
                                  command.name, " --help'"));
  }
  return command.run(options, console);
}

}  // namespace

ExitCode run_program(const std::vector<std::string>& words, Console& console) {
  try {
    const ExitCode code = dispatch(words, console);
    console.out.confirm();
    return code;
  } catch (const std::exception&) {
    const Failure failure = current_failure();
    console.messages.error(failure.message);
    return failure.code;
  }
}

}  // namespace geodesic::cli
