#include <absl/cleanup/cleanup.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_format.h>

#include "cli/commands/commands.h"
#include "cli/commands/job.h"
#include "cli/ranks/ranks.h"
#include "engine/cluster/cluster.h"
#include "engine/model/errors.h"
#include "engine/plan/methods.h"
#include "engine/plan/planner.h"
#include "engine/store/whole_file.h"
#include "puzzles/api/verify.h"
#include "puzzles/input/text/text.h"
#include "puzzles/render/chart.h"
#include "puzzles/render/export.h"

namespace geodesic::cli {
namespace {

// Returns whether it could.
bool plot_census(const Job& job, const Outcome& outcome) {
  if (layer_count(outcome) == 0) {
    job.console.messages.error("nothing to plot: the size of no layer is known");
    return false;
  }
  const std::string config = std::filesystem::path(job.options.files.back()).filename();
  return write_plot(plot_layers(outcome, job.loaded->title.value_or(config)), job.options,
                    job.console);
}

// A certificate or an export, after the result. Returns whether it could.
bool write_further_file(const Job& job, const Answer& answer) {
  const Options& options = job.options;
  const bool certifies = options.certificate && answer.outcome.status == Status::unsolvable;
  if (!certifies && !options.export_file) return true;
  const std::string& file = certifies ? *options.certificate : *options.export_file;
  if (job.loaded->graph_file) check_spared(*job.loaded->graph_file, file);
  try {
    if (!certifies) {
      if (answer.outcome.limit) throw LimitReached(*answer.outcome.limit);
      const GraphExport how{extension_of(file) == ".graphml" ? GraphExport::Format::graphml
                                                             : GraphExport::Format::edge_list,
                            options.exports_all_states, !job.loaded->lacks_goal};
      write_whole_file(file, [&](std::ostream& out) {
        export_state_graph(*job.loaded->puzzle, how, out, answer.runtime());
      });
      return true;
    }
    const std::optional<std::string> text = certificate_for(*job.loaded, answer.runtime());
    if (!text) throw std::runtime_error("no kind of certificate covers this proof within its size");
    write_whole_file(file, *text);
    return true;
  } catch (const std::exception&) {
    job.console.messages.error(absl::StrCat(file, " is not written: ", current_failure().message));
    return false;
  }
}

// Says how to get past the memory limit, if that stopped the search.
void advise(const Job& job, const Outcome& outcome, Runtime& runtime) {
  constexpr std::size_t kLeastForDisk = std::size_t{4} << 20;
  if (outcome.limit != Limit::memory || runtime.memory().limit() < kLeastForDisk) return;
  const Method method = job.options.search.request.method;
  const bool would_move = method == Method::disk ||
                          (method == Method::automatic && outcome.method != name_of(Method::astar));
  const bool has_folder = job.options.search.work_dir.has_value();
  if (has_folder && would_move) return;
  runtime.notice(absl::StrCat("to search past the memory limit, on disk, add",
                              would_move ? "" : " --method disk",
                              has_folder ? "" : " --work-dir FOLDER"));
}

std::string what_was_run(const LoadedPuzzle& loaded) {
  std::string text = "geodesic " + version();
  if (!loaded.rule().empty()) text += ", rule " + loaded.rule();
  for (const std::string& each : loaded.overrides) {
    const bool fits_a_line = each.size() <= 200 && std::ranges::all_of(each, absl::ascii_isprint);
    text += ", --set " + (fits_a_line ? for_shell(each) : excerpt(each));
  }
  return text;
}

ExitCode search(const Job& job, Verb verb) {
  Console& console = job.console;
  Cluster* cluster = nullptr;
  const Share share = console.share;
  const absl::Cleanup restore = [&] { console.share = share; };
  if (console.ranks != nullptr) {
    const auto notice = [&](const std::string& line) { job.notice(line); };
    cluster = console.ranks->cluster_for(verb, *job.loaded, job.options, notice);
    if (cluster == nullptr && !console.ranks->is_first()) return ExitCode::success;
    if (cluster == nullptr) console.share = {};
  }
  if (job.options.dry_run) {
    job.report.needs(dry_run(verb, *job.loaded, job.search_options(false)));
    return ExitCode::success;
  }
  if (verb == Verb::solve) job.report.check(*job.loaded);
  const bool is_worded =
      verb == Verb::solve && job.loaded->wording && job.options.format == Format::text;
  SearchOptions options = job.search_options(/*gives_notices=*/!is_worded);
  options.request.cluster = cluster;
  if (job.options.words_cases && !is_worded) options.request.path = false;
  options.components |= job.options.exports_all_states && job.loaded->lacks_start;
  bool goes_on = true;  // of several ranks, only the first does
  options.after_search = [&](const Outcome& outcome, Runtime& runtime) {
    if (cluster == nullptr) advise(job, outcome, runtime);
    return goes_on = cluster == nullptr || console.ranks->end_search(outcome, runtime);
  };
  Answer answer = [&] {
    const auto progress = console.messages.show_progress(job.options.quiet, job.options.progress);
    return verb == Verb::solve ? solve(job.loaded, options) : explore(job.loaded, options);
  }();
  if (!goes_on) return ExitCode::success;
  constexpr int kFewMoves = 10'000;
  if (console.for_small_job && (answer.outcome.length > kFewMoves || !answer.is_whole()))
    throw LimitReached(Limit::time);

  job.report.write(answer);
  console.out.flush();
  const Outcome& outcome = answer.outcome;
  Runtime& runtime = answer.runtime();
  runtime.notice(absl::StrFormat("%s, %s: %d expanded, %d generated, %.3f s, %s; %s",
                                 outcome.method,
                                 counted(std::to_string(runtime.threads()), "thread"),
                                 outcome.cost.expanded, outcome.cost.generated, runtime.seconds(),
                                 rounded_bytes(runtime.peak_bytes()), what_was_run(*job.loaded)));
  const bool is_plotted = !job.options.plot || plot_census(job, outcome);
  return answer.cut || !write_further_file(job, answer) || !is_plotted ? ExitCode::stopped
                                                                       : exit_code_of(outcome);
}

std::vector<std::string> columns_for(Verb verb, const Options& options) {
  using Columns = std::vector<std::string>;
  const SearchOptions& asked = options.search;
  const bool is_csv = options.format == Format::csv;
  if (options.dry_run) {
    return is_csv ? Columns{"method", "estimated_states", "estimated_memory_bytes"}
                  : Columns{"method", "states", "bytes"};
  }
  Columns columns = verb == Verb::explore ? Columns{"states", "radius"}
                    : is_csv              ? Columns{"length", "optimal", "lower_bound", "proof"}
                                          : Columns{"moves"};
  if (is_csv && verb == Verb::explore) columns.emplace_back("mean_distance");
  if (asked.count) columns.emplace_back("solutions");
  if (is_csv && (asked.components || asked.diameter)) columns.emplace_back("all_states");
  if (asked.components || asked.diameter) columns.emplace_back("components");
  if (is_csv && (asked.components || asked.diameter)) columns.emplace_back("strong_components");
  if (asked.diameter) columns.emplace_back("diameter");
  if (is_csv && asked.diameter)
    columns.insert(columns.end(), {"diameter_lower_bound", "diameter_upper_bound"});
  if (is_csv)
    columns.insert(columns.end(),
                   {"method", "threads", "expanded", "generated", "seconds", "peak_memory_bytes"});
  return columns;
}

ExitCode search_all(Verb verb, Options options, Console& console) {
  const std::vector<Source> sources = sources_in(options.files);
  const std::optional<Range> range = range_in(options.overrides);
  const bool has_range = range.has_value();
  for (const auto& [name, file] : {std::pair("--plot", options.plot),
                                   {"--certificate", options.certificate},
                                   {"--export", options.export_file}}) {
    if (!file) continue;
    if (sources.size() > 1) throw InputError(absl::StrCat(name, " is for one config"));
    if (has_range) throw InputError(absl::StrCat(name, " does not go with a range"));
    for (const std::string& input : options.files) check_spared(input, *file);
    if (options.results_file) check_spared(*options.results_file, *file);
  }
  if (options.exports_all_states && !options.export_file)
    throw InputError("--all-states needs --export FILE");
  options.goal = verb == Verb::explore ? Goal::optional : Goal::required;
  if (options.format == Format::core && (has_range || options.dry_run))
    throw InputError(
        absl::StrCat("--format core does not go with ", has_range ? "a range" : "--dry-run"));
  if (options.format == Format::csv || (has_range && options.format == Format::text)) {
    if (options.search.most_listed > 0 || options.search.next_moves)
      throw InputError("a table has no room for --all or --next; add --format json");
    options.words_cases = verb == Verb::solve && options.format == Format::text && range->is_list &&
                          !options.search.count && !options.dry_run;
    if (!options.words_cases) options.search.request.path = false;
  }
  std::vector<std::string> columns = columns_for(verb, options);
  if (options.format == Format::csv &&
      std::ranges::any_of(sources, [](const Source& each) { return each.scramble != nullptr; }))
    columns.insert(columns.begin(), "scramble");
  const SearchOptions& asked = options.search;
  const bool is_plain = console.ranks == nullptr && !options.dry_run && !asked.work_dir &&
                        !asked.count && !asked.next_moves && asked.most_listed == 0 &&
                        !asked.components && !asked.diameter &&
                        asked.runtime.time_limit.value_or(std::chrono::seconds(1)).count() >= 1;
  return for_each_config_and_value(
      sources, columns, options, console, [&](const Job& job) { return search(job, verb); },
      is_plain);
}

}  // namespace

ExitCode run_solve(const Options& options, Console& console) {
  const SearchOptions& asked = options.search;
  if (asked.most_listed > 0 && !options.search.request.path)
    throw InputError(
        "--all lists moves, and --no-moves leaves them out; to count them, use --count");
  if ((asked.count || asked.next_moves || asked.most_listed > 0) && options.format == Format::core)
    throw InputError("--format core has no place for --count, --all or --next");
  return search_all(Verb::solve, options, console);
}

ExitCode run_explore(const Options& options, Console& console) {
  if (options.graphs) return explore_graph_family(options, console);
  return search_all(Verb::explore, options, console);
}

}  // namespace geodesic::cli
