#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/substitute.h>

#include "cli/manual/manual.h"
#include "cli/options/options.h"

namespace geodesic::cli {
namespace {

bool takes_file(const Option& option) { return option.value_name.starts_with("FILE"); }
bool takes_folder(const Option& option) { return option.value_name == "FOLDER"; }

// The frames are for absl::Substitute, in which $$ is a dollar sign.
constexpr const char* kBashFrame = R"sh(# shellcheck shell=bash
_geodesic() {
  local word=$$2 before=$$3 words
  # Bash splits --method=bfs at the sign.
  if [[ $$before == = ]]; then before=$${COMP_WORDS[COMP_CWORD - 2]}; fi
  if ((COMP_CWORD == 1)); then
    words='$0 --help --version'
  else
    case "$${COMP_WORDS[1]} $$before $$word" in
$1      *) compopt -o default; return ;;
    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$$words" -- "$$word")
}
complete -F _geodesic geodesic
)sh";

std::string bash_cases(const Command& command) {
  std::string cases;
  std::vector<std::string> names;
  for (const Option& option : options_in(command.options)) {
    names.push_back("--" + option.name);
    if (option.value_name.empty() || takes_file(option)) continue;
    absl::SubstituteAndAppend(
        &cases, "      '$0 --$1 '*) $2 ;;\n", command.name, option.name,
        takes_folder(option) ? "compopt -o dirnames; return"
                             : absl::StrCat("words='", absl::StrJoin(option.choices(), " "), "'"));
  }
  return absl::Substitute("$0      '$1 '*' -'*) words='$2' ;;\n", cases, command.name,
                          absl::StrJoin(names, " "));
}

constexpr const char* kZshFrame = R"sh(#compdef geodesic
if ((CURRENT == 2)); then
  local -a commands=(
$0    '--help:Show the usage'
    '--version:Show the version'
  )
  _describe command commands
  return
fi
shift words
((CURRENT--))
case $$words[1] in
$1esac
)sh";

std::string zsh_quoted(const std::string& text) {
  return absl::StrCat("'", absl::StrReplaceAll(text, {{"'", "'\\''"}}), "'");
}

std::string zsh_specification(const Option& option) {
  if (option.value_name.empty()) return absl::StrCat("--", option.name, "[", option.help, "]");
  std::string action = " ";  // only names the value
  if (takes_file(option)) action = "_files";
  if (takes_folder(option)) action = "_files -/";
  if (!option.choices().empty())
    action = absl::StrCat("(", absl::StrJoin(option.choices(), " "), ")");
  return absl::StrCat("*--", option.name, "=[", option.help, "]:", option.value_name, ":", action);
}

}  // namespace

std::string bash_completion() {
  std::vector<std::string> names;
  std::string cases;
  for (const Command& command : all_commands()) {
    names.push_back(command.name);
    cases += bash_cases(command);
  }
  return absl::Substitute(kBashFrame, absl::StrJoin(names, " "), cases);
}

std::string zsh_completion() {
  std::string names;
  std::string cases;
  for (const Command& command : all_commands()) {
    absl::StrAppend(&names, "    ", zsh_quoted(command.name + ':' + command.summary), "\n");
    absl::StrAppend(&cases, "  ", command.name, ") _arguments \\\n");
    for (const Option& option : options_in(command.options)) {
      absl::StrAppend(&cases, "    ", zsh_quoted(zsh_specification(option)), " \\\n");
    }
    cases += "    '*:file:_files' ;;\n";
  }
  return absl::Substitute(kZshFrame, names, cases);
}

}  // namespace geodesic::cli
