#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include <stdexcept>

#include "cli/commands/commands.h"
#include "cli/failure.h"
#include "cli/generate/check_options.h"
#include "cli/generate/delivery.h"
#include "cli/generate/modes.h"
#include "cli/last_words.h"
#include "cli/quantity.h"
#include "cli/report/json_text.h"
#include "cli/report/report.h"
#include "engine/core/digits.h"
#include "engine/runtime/machine.h"
#include "puzzles/tokens/puzzle.h"

namespace geodesic::cli {
namespace {

using namespace std::chrono_literals;

// What it takes to build and write the results, on a slow machine. A stack has quadratically many
// edges, and each file of a pack is synced.
std::chrono::duration<double> time_to_finish(const GenerateOptions& asked) {
  const double vertices = asked.random ? 0 : asked.brief.vertices;
  return vertices * vertices * 15ns + asked.pack.value_or(0) * 500us;
}

RuntimeSettings settings_for(const Options& options, Console& console) {
  const GenerateOptions& asked = options.generate;
  RuntimeSettings settings = console.connect(options.runtime);
  if (!settings.time_limit && !asked.brief.steps && !asked.graphs && !asked.random)
    settings.time_limit = 60s;
  if (auto& limit = settings.time_limit) *limit -= std::min(*limit / 2, time_to_finish(asked));
  // Choosing ends makes many searches, each of which would name its method.
  if (!options.quiet && options.files.empty()) {
    settings.on_notice = [&console](const std::string& line) { console.messages.notice(line); };
  }
  return settings;
}

// The generators count moves by code of their own, so the engine checks them where that is quick.
void confirm(const Product& product, RuntimeSettings settings, const Runtime& generating) {
  constexpr std::chrono::duration<double> kLongest = 1s;
  constexpr std::chrono::duration<double> kPastTheLimit = 250ms;
  const std::chrono::duration<double> spent(generating.seconds());
  const auto left = settings.time_limit.value_or(spent + kLongest) - spent;
  settings.time_limit = std::min(kLongest, left + kPastTheLimit);
  settings.on_notice = nullptr;
  Runtime runtime(settings);
  const Outcome outcome = make_puzzle(*product.tokens)->solve({.path = false}, runtime).outcome;
  if (outcome.status == Status::unsolvable ||
      (outcome.optimal && outcome.length != product.moves)) {
    throw std::logic_error("a generated puzzle is not of the stated length");
  }
}

void print_json(const Product& product, const Delivered& delivered, const Runtime& runtime,
                Output& out) {
  const auto quoted = [](std::string* text, const std::string& file) {
    append_json_string(*text, file);
  };
  out.print(R"({"status":"complete","length":)", digits_of(product.moves), R"(,"optimal":)",
            product.optimal ? "true" : "false", R"(,"hardest":)",
            product.hardest ? "true" : "false");
  if (product.steps) out.print(R"(,"steps":)", *product.steps);
  if (delivered.files.empty()) out.print(R"(,"text":)", json_string(delivered.text));
  out.print(R"(,"files":[)", absl::StrJoin(delivered.files, ",", quoted), "]",
            absl::StrFormat(R"(,"threads":%d,"seconds":%.6f,"peak_memory_bytes":%d})",
                            runtime.threads(), runtime.seconds(), peak_resident_bytes()),
            "\n");
}

}  // namespace

ExitCode run_generate(const Options& options, Console& console) {
  check_generate_options(options);
  check_destination(options);
  const LastWords last("generating this puzzle");
  const RuntimeSettings settings = settings_for(options, console);
  Runtime runtime(settings);
  Harvest harvest{{}, "found no puzzle"};
  std::optional<Limit> limit = limit_met_by([&] {
    const auto progress = console.messages.show_progress(!options.quiet, "best", "steps");
    harvest = generate(options, runtime);
  });
  if (!limit) limit = runtime.stop_reason();

  for (std::size_t index = 0; index < harvest.products.size(); ++index) {
    const Product& product = harvest.products[index];
    if (options.files.empty() && !options.generate.random) confirm(product, settings, runtime);
    Delivered delivered;
    const std::optional<Limit> cut = limit_met_by([&] {
      // A search ends at its limit, and what it found is worth the wait. A random instance is not.
      delivered = deliver(product, index, options, [&] {
        if (options.generate.random) runtime.poll();
      });
    });
    if (cut) {
      limit = cut;
      harvest.shortfall = "could not write the puzzle";
      break;
    }
    if (options.format == Format::json) {
      print_json(product, delivered, runtime, console.out);
    } else if (delivered.files.empty()) {
      console.out.print(delivered.text);
    } else {
      console.out.print("Wrote ", absl::StrJoin(delivered.files, ", "), ": ", delivered.length,
                        ".\n");
    }
  }
  console.out.flush();  // only now, so that a closed pipe cannot cut a pack short
  if (harvest.shortfall.empty()) return ExitCode::success;

  const std::string cause = !limit ? ""
                            : limit == Limit::interrupt
                                ? " before the interrupt"
                                : absl::StrCat(" within the ", limit_name(*limit), " limit");
  console.messages.error(harvest.shortfall + cause);
  if (options.format == Format::json) {
    console.out.print(R"({"status":"limit",)",
                      limit ? absl::StrCat(R"("limit":")", limit_name(*limit), R"(",)") : "",
                      R"("message":)", json_string(harvest.shortfall), "}\n");
    console.out.flush();
  }
  return ExitCode::stopped;
}

}  // namespace geodesic::cli
