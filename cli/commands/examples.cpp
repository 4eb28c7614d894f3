#include "puzzles/api/examples.h"

#include <absl/strings/str_format.h>

#include "cli/commands/commands.h"
#include "engine/model/errors.h"
#include "puzzles/api/load.h"

namespace geodesic::cli {

ExitCode run_examples(const Options& options, Console& console) {
  if (options.files.size() > 1) throw InputError("examples takes one name at most");
  const std::string asked = options.files.empty() ? "" : options.files.front();
  std::string list;
  for (const auto& [name, text] : all_examples()) {
    if (!asked.empty() && !name.starts_with(asked + "/")) continue;
    const std::string title = parse_puzzle(std::string(text), name).title.value_or("");
    absl::StrAppendFormat(&list, "%-*s%s\n", title.empty() ? 0 : 31, std::string(name), title);
  }
  const Example* example = list.empty() ? example_named(asked) : nullptr;
  if (list.empty() && example == nullptr)
    throw InputError("there is no example '" + asked + "'; 'geodesic examples' lists them");
  console.out.print(example != nullptr ? std::string(example->text) : list);
  console.out.flush();
  return ExitCode::success;
}

}  // namespace geodesic::cli
