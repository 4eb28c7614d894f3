#include "puzzles/api/scale.h"

#include <absl/strings/str_cat.h>

#include <filesystem>

#include "cli/commands/commands.h"
#include "cli/commands/job.h"
#include "cli/io/failure.h"
#include "engine/model/errors.h"
#include "engine/plan/planner.h"

namespace geodesic::cli {
namespace {

// Times each method on each value of a range or, in a weak study, on all the values together.
class Study {
 public:
  explicit Study(const Options& options) : options_(options), range_(range_in(options.overrides)) {
    const std::size_t counts = options.scale.thread_counts(options.search.runtime).size();
    if (options.is_weak && !std::ranges::is_sorted(options.scale.threads))
      throw InputError("--weak needs the thread counts in rising order");
    if (options.is_weak && (!range_ || range_->values.size() != counts)) {
      throw InputError(absl::StrCat("--weak needs a range or list with a value for each of the ",
                                    counts,
                                    " thread counts, as in --threads 1,4 --set disks=14,15"));
    }
  }

  ExitCode add(const Job& job) {
    std::string size;
    if (range_) size = job.options.overrides[range_->index];
    if (options_.is_weak) {
      sizes_.emplace_back(job.loaded, range_->values[sizes_.size()]);
      if (sizes_.size() < range_->values.size()) return ExitCode::success;
    }
    ExitCode highest = ExitCode::success;
    for (const Method method : options_.methods) {
      Scaling scaling = measure(job, method);
      job.report.scaling(scaling);
      job.console.out.flush();
      job.console.out.note_result();
      highest = std::max(highest, exit_code_of(scaling.outcome));
      std::string name = method == Method::automatic ? "auto: " + scaling.outcome.method
                                                     : std::string(name_of(method));
      if (range_ && !options_.is_weak) name += ", " + size;
      if (!scaling.timings.empty()) curves_.emplace_back(name, std::move(scaling));
      if (job.console.interrupted) break;
    }
    return highest;
  }

  // Returns false if it fails.
  bool plot(Console& console) const {
    if (!options_.plot || curves_.empty()) return true;
    const std::string config = std::filesystem::path(options_.files.back()).filename();
    std::string title = (options_.scale.explore ? "explore " : "solve ") + config;
    if (curves_.size() == 1) title += " by " + curves_.front().second.outcome.method;
    if (options_.is_weak) title += ", " + options_.overrides[range_->index];
    return write_plot(plot_speedup(curves_, title), options_, console);
  }

 private:
  Scaling measure(const Job& job, Method method) const {
    const auto progress = job.console.messages.show_progress(options_.quiet, options_.progress);
    SearchOptions search = job.search_options(true);
    search.request.method = method;
    return options_.is_weak ? scale(sizes_, options_.scale, search)
                            : scale(*job.loaded, options_.scale, search);
  }

  const Options& options_;
  std::optional<Range> range_;
  Sizes sizes_;
  Curves curves_;
};

}  // namespace

ExitCode run_scale(const Options& options, Console& console) {
  const std::vector<Source> sources = sources_in(options.files);
  if (sources.size() > 1) throw InputError("scale takes one config, or one GRAPH.col TOKENS.dat");
  std::vector<std::string> columns;
  if (options.format == Format::csv) {
    columns = {"method",          "threads",           "seconds",   "speedup", "efficiency",
               "serial_fraction", "cpu_seconds",       "spread",    "runs",    "expanded",
               "generated",       "peak_memory_bytes", "processor", "cores"};
    columns.insert(columns.end(), {options.scale.explore ? "states" : "length",
                                   options.scale.explore ? "radius" : "optimal"});
  }
  Study study(options);
  const ExitCode code = for_each_config_and_value(sources, columns, options, console,
                                                  [&](const Job& job) { return study.add(job); });
  return study.plot(console) ? code : ExitCode::stopped;
}

}  // namespace geodesic::cli
