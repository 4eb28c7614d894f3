#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include <algorithm>

#include "cli/manual/manual.h"
#include "cli/options/options.h"

namespace geodesic::cli {
namespace {

// Keeps dashes and quotes as they are typed, and a line's first dot from being a request.
std::string roff(const std::string& text) {
  return absl::StrReplaceAll(text,
                             {{"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}, {"\n.", "\n\\&."}});
}

std::string command_entry(const Command& command) {
  return absl::StrCat(".TP\n\\fB", command.name, "\\fR \\fI", command.arguments, "\\fR\n",
                      roff(command.summary + ".\n" + command.details), "\n");
}

std::string option_entry(const Option& option) {
  std::vector<std::string> takers;
  for (const Command& command : all_commands()) {
    if (std::ranges::count(command.options, option.group) != 0) takers.push_back(command.name);
  }
  std::string entry = ".TP\n";
  if (option.letter != 0) absl::StrAppend(&entry, "\\fB\\-", std::string{option.letter}, "\\fR, ");
  absl::StrAppend(&entry, "\\fB\\-\\-", roff(option.name), "\\fR");
  if (!option.value_name.empty()) absl::StrAppend(&entry, " \\fI", option.value_name, "\\fR");
  if (takers.size() < all_commands().size()) {
    absl::StrAppend(&entry, " (", absl::StrJoin(takers, ", "), ")");
  }
  return absl::StrCat(entry, "\n", roff(option.help), "\n");
}

constexpr const char* kSynopsis = R"(.SH SYNOPSIS
.B geodesic
.I COMMAND
.RI [ OPTIONS "] " FILE ...
.br
.B geodesic
.RI [ COMMAND ]
.B \-\-help
.br
.B geodesic \-\-version
.SH DESCRIPTION
.B geodesic
reads a puzzle and, by parallel search, gives a shortest solution or proves that there is none.
Results go to stdout; notices and errors go to stderr.
.PP
)";

constexpr const char* kFiles = R"(.SH FILES
.TP
.I PREFIX/share/geodesic/configs
Commented example puzzles. PREFIX is where geodesic is installed, such as /usr.
.TP
.I PREFIX/share/doc/geodesic
The manual: config keys, methods, JSON fields, limits and the library.
.TP
.I $XDG_CACHE_HOME/geodesic
Pattern tables, by default in ~/.cache/geodesic. They are built again if you remove them.
.SH EXAMPLES
The paths are relative to PREFIX/share/geodesic.
.PP
.EX
)";

}  // namespace

std::string man_page() {
  std::string page = absl::StrCat(".TH GEODESIC 1 \"\" \"", name_and_version(),
                                  "\"\n.nh\n.ad l\n.SH NAME\ngeodesic \\- ", roff(kPurpose), "\n",
                                  kSynopsis, roff(kWhatAConfigIs), ".SH COMMANDS\n");
  for (const Command& command : all_commands()) page += command_entry(command);
  page += ".SH OPTIONS\nAn option is for the commands in parentheses, or else for all.\n";
  for (const Option& option : all_options()) page += option_entry(option);
  page += ".SH EXIT STATUS\n";
  for (std::size_t code = 0; code < kExitCodeMeanings.size(); ++code) {
    absl::StrAppend(&page, ".TP\n.B ", code, "\n", kExitCodeMeanings[code], "\n");
  }
  page += kFiles;
  for (const Command& command : all_commands()) absl::StrAppend(&page, roff(command.example), "\n");
  return page + ".EE\n";
}

}  // namespace geodesic::cli
