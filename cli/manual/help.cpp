#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include "cli/manual/manual.h"

namespace geodesic::cli {
namespace {

std::string exit_codes() {
  std::string text = "Exit codes:\n";
  for (std::size_t code = 0; code < kExitCodeMeanings.size(); ++code) {
    absl::StrAppend(&text, "  ", code, "  ", kExitCodeMeanings[code], "\n");
  }
  return text;
}

}  // namespace

std::string name_and_version() { return "geodesic " + version(); }

std::string program_help() {
  std::string help = absl::StrCat("geodesic finds ", kPurpose,
                                  ".\n\n"
                                  "Usage: geodesic COMMAND [OPTIONS] FILE...\n"
                                  "       geodesic COMMAND --help\n"
                                  "       geodesic --version\n\n"
                                  "Commands:\n");
  for (const Command& command : all_commands()) {
    absl::StrAppendFormat(&help, "  %-24s%s\n", command.name + ' ' + command.arguments,
                          command.summary);
  }
  return absl::StrCat(help, "\n", kWhatAConfigIs, "\n", exit_codes());
}

std::string command_help(const Command& command) {
  return absl::StrCat("Usage: geodesic ", command.name, " [OPTIONS] ", command.arguments, "\n\n",
                      command.summary, ".\n", command.details, "\nExample: ", command.example,
                      "\n\n", kWhatAConfigIs, "\n", describe_options(command.options), "\n",
                      exit_codes());
}

}  // namespace geodesic::cli
