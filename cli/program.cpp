#include "cli/program.h"

#include <absl/strings/str_cat.h>

#include "cli/commands/commands.h"
#include "cli/io/failure.h"
#include "cli/io/last_words.h"
#include "cli/manual/manual.h"
#include "cli/ranks/ranks.h"
#include "engine/model/errors.h"
#include "puzzles/api/load.h"

namespace geodesic::cli {
namespace {

ExitCode show(const std::string& text, Console& console) {
  console.out.print(text);
  console.out.flush();
  return ExitCode::success;
}

ExitCode dispatch(const std::vector<std::string>& words, Console& console) {
  if (words.empty()) throw InputError("no command was given; 'geodesic --help' lists them");
  const std::string& first = words.front();
  if (first == "--version") return show(name_and_version() + '\n', console);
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
  if (options.files.empty() && !options.graphs && !command.arguments.starts_with('[')) {
    throw InputError(absl::StrCat(command.name, " needs ", command.arguments, "; see 'geodesic ",
                                  command.name, " --help'"));
  }
  if (options.results_file && (console.ranks == nullptr || console.ranks->is_first())) {
    for (const std::string& input : options.files) check_spared(input, *options.results_file);
    if (options.plot) check_spared(*options.plot, *options.results_file);
    console.out.redirect(*options.results_file);
  }
  return command.run(options, console);
}

}  // namespace

ExitCode run_program(const std::vector<std::string>& words, Console& console) {
  try {
    const LastWords last("this command", [&](const std::string&) { console.out.finish(); });
    const ExitCode code = dispatch(words, console);
    console.out.finish();
    return code;
  } catch (const std::exception&) {
    const Failure failure = current_failure();
    console.messages.error(failure.message);
    return failure.code;
  }
}

}  // namespace geodesic::cli
