#include "cli/commands/search.h"

#include "cli/commands/commands.h"
#include "cli/commands/work.h"
#include "cli/plot/layers.h"
#include "cli/ranks/ranks.h"
#include "engine/core/input_error.h"
#include "engine/search/search.h"
#include "puzzles/solutions.h"

namespace geodesic::cli {
namespace {

// Returns whether it could.
bool plot_census(const Job& job, const Outcome& outcome) {
  if (layer_count(outcome) == 0) {
    job.console.messages.error("nothing to plot: the size of no layer is known");
    return false;
  }
  const std::string config = std::filesystem::path(job.options.files.back()).filename();
  return write_plot(job, plot_layers(outcome, job.loaded.title.value_or(config)));
}

// Of several ranks, only the first goes on after the search.
bool ends_with_search(const Job& job, const Outcome& outcome, Runtime& runtime) {
  return job.console.ranks != nullptr && !job.console.ranks->end_search(outcome, runtime);
}

ExitCode solve_one(const Job& job) {
  const Questions& questions = job.options.questions;
  job.report.check(job.loaded);
  const bool own_wording = job.loaded.wording && job.options.format == Format::text;
  const Work work(job, "solve");
  Search search(job, /*notices=*/!own_wording);
  Solution solution;
  Outcome& outcome = solution.outcome;
  search.run(outcome,
             [&] { solution = job.loaded.puzzle->solve(work.request(), search.runtime()); });
  work.advise(outcome, search.runtime());
  if (ends_with_search(job, outcome, search.runtime())) return ExitCode::success;

  std::optional<Solutions> solutions;
  Extras& extras = job.report.extras;
  if (questions.count && outcome.status == Status::unsolvable) extras.solutions = 0;
  if ((questions.count || questions.all) && outcome.status == Status::solved) {
    extras.cut = search.go_on([&] {
      if (!outcome.optimal) throw LimitReached(outcome.limit.value_or(Limit::time));
      solutions.emplace(job.loaded, solution, search.runtime(), &outcome.cost);
      if (questions.count) extras.solutions = solutions->count();
    });
    if (!extras.cut && questions.all) {
      extras.all = [&](absl::FunctionRef<void(const MoveStream&)> visit) {
        std::uint64_t listed = 0;
        solutions->for_each([&](const MoveStream& moves) {
          visit(moves);
          return ++listed != questions.most_listed;
        });
      };
    }
  }
  job.report.solution(job.loaded, solution, search.runtime());
  return search.finish(outcome);
}

ExitCode explore_one(const Job& job) {
  const Questions& questions = job.options.questions;
  const bool surveys = questions.components || questions.diameter;
  const Problem problem = job.loaded.puzzle->problem();
  if (surveys) check_can_survey(problem);
  const Work work(job, "explore");
  Request request = work.request();
  Search search(job, /*notices=*/true);
  Outcome outcome;
  search.run(outcome, [&] { outcome = explore(problem, request, search.runtime()); });
  work.advise(outcome, search.runtime());
  if (ends_with_search(job, outcome, search.runtime())) return ExitCode::success;
  if (std::exchange(request.cluster, nullptr) != nullptr) request.work_folder = nullptr;
  if (surveys && outcome.status == Status::complete) {
    if (!problem.like_components && outcome.states > WholeGraph::kMostStates) {
      throw InputError(absl::StrCat("--components and --diameter take at most ",
                                    WholeGraph::kMostStates, " states"));
    }
    Extras& extras = job.report.extras;
    extras.cut = search.go_on([&] {
      survey(problem, questions.diameter, request, search.runtime(), outcome, extras.survey);
    });
  }
  job.report.census(*job.loaded.puzzle, outcome, search.runtime());
  const ExitCode code = search.finish(outcome);
  return !job.options.plot || plot_census(job, outcome) ? code : ExitCode::stopped;
}

ExitCode run_jobs(Ranks::Verb verb, const std::vector<Source>& sources,
                  const std::vector<std::string>& columns, const Options& options,
                  Console& console) {
  const auto work = verb == Ranks::Verb::solve ? solve_one : explore_one;
  return for_each_config_and_value(sources, columns, options, console, [&](const Job& job) {
    return console.ranks == nullptr ? work(job) : console.ranks->run(job, verb, work);
  });
}

}  // namespace

ExitCode run_solve(const Options& options, Console& console) {
  const Questions& questions = options.questions;
  if (questions.all && !options.request.path)
    throw InputError(
        "--all lists moves, and --no-moves leaves them out; to count them, use --count");
  if ((questions.count || questions.all) && options.format == Format::core)
    throw InputError("--format core has no place for --count or --all");
  std::vector<std::string> columns{"moves"};
  if (questions.count) columns.emplace_back("solutions");
  return run_jobs(Ranks::Verb::solve, sources_in(options.files), columns, options, console);
}

ExitCode run_explore(const Options& options, Console& console) {
  const std::vector<Source> sources = sources_in(options.files);
  if (options.plot && sources.size() > 1) throw InputError("--plot is for one config");
  std::vector<std::string> columns{"states", "radius"};
  if (options.questions.components || options.questions.diameter)
    columns.emplace_back("components");
  if (options.questions.diameter) columns.emplace_back("diameter");
  return run_jobs(Ranks::Verb::explore, sources, columns, options, console);
}

}  // namespace geodesic::cli
