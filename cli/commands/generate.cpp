#include <absl/strings/str_join.h>

#include <tuple>

#include "cli/commands/commands.h"
#include "cli/io/last_words.h"
#include "puzzles/api/json.h"
#include "puzzles/model/json_text.h"

namespace geodesic::cli {

ExitCode run_generate(const Options& options, Console& console) {
  check_generate_options(options);
  GenerateOptions asked = options.generate;
  std::tie(asked.files, asked.overrides, asked.output) =
      std::tie(options.files, options.overrides, options.output);
  const LastWords last("generating this puzzle");
  RuntimeSettings settings = console.connect(options.search.runtime);
  if (!options.quiet)
    settings.on_notice = [&](const std::string& line) { console.messages.notice(line); };
  const Generation made = [&] {
    const auto progress =
        console.messages.show_progress(options.quiet, options.progress, "best", "steps");
    return generate(asked, settings);
  }();

  for (const GeneratedConfig& config : made.configs) {
    if (options.format == Format::json) {
      JsonLine(console.out).write(config, made);
    } else if (config.files.empty()) {
      console.out.print(config.text);
    } else {
      console.out.print("Wrote ", absl::StrJoin(config.files, ", "), ": ", config.summary, ".\n");
    }
  }
  console.out.flush();
  if (made.shortfall.empty()) return ExitCode::success;

  const std::string cause = !made.limit ? ""
                            : made.limit == Limit::interrupt
                                ? " before the interrupt"
                                : absl::StrCat(" within the ", limit_name(*made.limit), " limit");
  console.messages.error(made.shortfall + cause);
  if (options.format == Format::json) {
    console.out.print(
        R"({"status":"limit",)",
        made.limit ? absl::StrCat(R"("limit":")", limit_name(*made.limit), R"(",)") : "",
        R"("message":)", json_string(made.shortfall), "}\n");
    console.out.flush();
  }
  return ExitCode::stopped;
}

}  // namespace geodesic::cli
