#include "engine/plan/planner.h"

#include <absl/strings/str_cat.h>
#include <malloc.h>

#include <algorithm>
#include <utility>

#include "engine/breadth_first/checkpoints.h"
#include "engine/cluster/first_rank.h"
#include "engine/plan/in_parts.h"
#include "engine/plan/plan.h"

namespace geodesic {
namespace {

Outcome run_plan(const Plan& plan, Runtime& runtime) {
  const std::string name(plan.method == Method::automatic ? "portfolio" : name_of(plan.method));
  if (!plan.reason.empty()) runtime.notice(absl::StrCat("method ", name, ": ", plan.reason));
  Outcome outcome = run_portfolio(plan.attempts, runtime);
  if (outcome.method.empty()) outcome.method = name;
  return outcome;
}

// A checkpoint that `disk` cannot take over may be days of work, and stays for a run with more
// memory. `disk` then gets a subfolder.
Outcome run_on_disk(const Question& question, const std::string& reason, Runtime& runtime) {
  Request request = question.request;
  std::unique_ptr<WorkFolder> apart;
  if (const std::optional<SavedSearch> saved = saved_search(*request.work_folder)) {
    const bool has_merged_goals =
        !question.problem.goal && saved->method == name_of(Method::bidirectional);
    if (saved->method != name_of(Method::disk) && (!saved->can_go_to_disk || has_merged_goals)) {
      apart = request.work_folder->subfolder("on-disk");
      request.work_folder = apart.get();
      runtime.notice(absl::StrCat("disk cannot take over this checkpoint of ", saved->method,
                                  "; it leaves it, and works in ", apart->path().string()));
    }
  }
  return run_plan(Plan::by(Method::disk, {question.verb, question.problem, request}, reason),
                  runtime);
}

// A search goes on by the method of its checkpoint. If that is a lane of a race, the race goes on.
// `auto` moves to `disk` when the memory runs out.
Outcome run_in_folder(Plan plan, const Question& question, Runtime& runtime) {
  Request request = question.request;
  WorkFolder& folder = *request.work_folder;
  const bool is_auto = request.method == Method::automatic;
  const auto has_checkpoints = [](Method method) {
    return method == Method::automatic || entry_of(method).has(MethodEntry::keeps_checkpoints);
  };
  if (const std::optional<SavedSearch> saved = saved_search(folder)) {
    const bool is_racing = plan.method == Method::automatic && !saved->has_won &&
                           saved->method != name_of(Method::stubborn) &&
                           std::ranges::count(plan.attempts, saved->method, &Attempt::method) != 0;
    if (is_auto && !is_racing) {
      request.method = method_named(saved->method);
      plan = Plan::by(request.method, {question.verb, question.problem, request},
                      "the work folder holds its checkpoint");
    } else if (!is_auto && has_checkpoints(plan.method) && plan.method != Method::disk &&
               saved->method != name_of(plan.method)) {
      throw InputError(absl::StrCat(folder.path().string(), " holds a checkpoint of ",
                                    saved->method, "; go on with --method ", saved->method,
                                    ", or give this run a work folder of its own"));
    }
  }
  if (plan.method == Method::disk) return run_on_disk(question, plan.reason, runtime);
  if (!has_checkpoints(plan.method)) {
    runtime.notice(absl::StrCat(entry_of(plan.method).name, " keeps no checkpoints"));
  }
  Outcome outcome = run_plan(plan, runtime);
  if (plan.method == Method::automatic && !outcome.limit) note_win(outcome.method, folder);

  const bool may_move = is_auto && request.cluster == nullptr && !question.problem.is_open_ended;
  if (!may_move || outcome.limit != Limit::memory || is_final(outcome)) return outcome;
  malloc_trim(0);  // what was freed is back in the budget, so it must not stay resident
  Outcome on_disk = run_on_disk(question, "the memory has run out", runtime);
  if (is_final(on_disk)) return on_disk;
  outcome = best_of({std::move(outcome), std::move(on_disk)}, runtime);
  if (outcome.method.empty()) outcome.method = name_of(Method::disk);
  return outcome;
}

Outcome search_on_ranks(const Question& question, Runtime& runtime) {
  Cluster& cluster = *question.request.cluster;
  WorkFolder* const folder = question.request.work_folder;
  const bool resumes = folder != nullptr && saved_search(*folder);
  Request alone = question.request;
  alone.cluster = nullptr;
  alone.work_folder = nullptr;
  Method shared = Method::bfs;
  Outcome trial = on_first_rank(cluster, [&] {
    ClusterPlan plan =
        plan_for_cluster({question.verb, question.problem, alone}, cluster.ranks(), runtime);
    shared = plan.shared;
    if (resumes || plan.trial.empty()) return Outcome();
    runtime.notice("the first rank races several methods alone, for a while");
    Outcome tried = run_portfolio(plan.trial, runtime);
    if (!is_final(tried)) tried.limit = runtime.whole().stop_reason();
    return tried;
  });
  if (trial.method.empty()) trial.method = "portfolio";
  if (is_final(trial) || trial.limit) return trial;

  shared = static_cast<Method>(cluster.share({static_cast<Word>(shared)}).front().front());
  const Plan plan =
      Plan::by(shared, question, absl::StrCat("it runs on all ", cluster.ranks(), " ranks"));
  Outcome outcome =
      folder != nullptr ? run_in_folder(plan, question, runtime) : run_plan(plan, runtime);
  if (is_final(outcome)) return outcome;
  const std::string method = outcome.method;
  outcome = best_of({std::move(outcome), std::move(trial)}, runtime);
  if (outcome.method.empty()) outcome.method = method;
  return outcome;
}

Outcome search(const Question& question, Runtime& runtime) {
  const Request& request = question.request;
  if (request.cluster != nullptr && !settled_method(question))
    return search_on_ranks(question, runtime);
  Plan plan = make_plan(question, runtime);
  if (runtime.is_brief() && plan.method != Method::bfs && plan.method != Method::bidirectional)
    throw LimitReached(Limit::time);
  if (request.heuristic != "auto" && !entry_of(plan.method).has(MethodEntry::takes_heuristic)) {
    runtime.notice(absl::StrCat("the heuristic '", request.heuristic,
                                "' is not used: only astar, bfhs and idastar take one"));
  }
  return request.work_folder != nullptr ? run_in_folder(std::move(plan), question, runtime)
                                        : run_plan(plan, runtime);
}

Outcome by_proof(std::string proof, Runtime& runtime) {
  runtime.notice("method proof: no search is needed");
  Outcome outcome;
  outcome.method = "proof";
  outcome.set_unsolvable(std::move(proof));
  return outcome;
}

Outcome by_theorem(ClosedForm form, Runtime& runtime) {
  runtime.notice(absl::StrCat("method ", form.name, ": ", form.reason));
  Outcome outcome;
  outcome.method = form.name;
  outcome.lower_bound = form.length;
  if (runtime.max_depth() && form.length > *runtime.max_depth()) {
    outcome.limit = Limit::depth;
  } else {
    outcome.set_shortest(form.length);
    outcome.path = std::move(form.paths.front());
  }
  return outcome;
}

// The parts are the family's own, so they lack a heuristic that the caller has added.
bool parts_can_serve(const Reduction& reduction, const Request& request) {
  if (request.heuristic == "auto" || reduction.parts.empty()) return true;
  const Problem part = reduction.parts.front().problem();
  return std::ranges::count(part.heuristics, request.heuristic, &HeuristicOffer::name) != 0;
}

// By what the family knows, as far as the request leaves room for that, and otherwise by search.
Outcome solve_checked(const Question& question, Runtime& runtime) {
  const auto& [verb, problem, request] = question;
  const std::optional<Method> method = settled_method(question);
  if (problem.facts().closed_form && !method) {
    if (auto form = problem.facts().closed_form(problem.start, *problem.goal, runtime))
      return by_theorem(std::move(*form), runtime);
  }
  const bool may_reduce = !method || !entry_of(*method).has(MethodEntry::reports_layers);
  if (problem.facts().reduce && may_reduce && problem.start != *problem.goal) {
    if (std::optional<Reduction> reduction =
            problem.facts().reduce(problem.start, *problem.goal, runtime)) {
      if (reduction->proof) return by_proof(*reduction->proof, runtime);
      if (parts_can_serve(*reduction, request)) {
        runtime.notice(reduction->summary);
        return solve_in_parts(problem, std::move(reduction->parts), solve, request, runtime);
      }
    }
  }
  if (problem.why_unsolvable) {
    if (const auto proof = problem.why_unsolvable(runtime)) return by_proof(*proof, runtime);
  }
  return search(question, runtime);
}

Outcome answer(const Question& question, Outcome (*work)(const Question&, Runtime&),
               Runtime& runtime) {
  check_request(question);
  Outcome outcome;
  outcome.method = name_of(question.request.method);
  const auto limit = limit_met_by([&] { outcome = work(question, runtime); });
  if (limit) outcome.limit = limit;
  if (!question.request.path) {
    outcome.path = nullptr;
    outcome.changes = nullptr;
  }
  return outcome;
}

}  // namespace

Outcome solve(const Problem& problem, const Request& request, Runtime& runtime) {
  check_start(problem);
  check_goal(problem);
  return answer({Verb::solve, problem, request}, solve_checked, runtime);
}

Outcome explore(const Problem& problem, const Request& request, Runtime& runtime) {
  check_start(problem);
  return answer({Verb::explore, problem, request}, search, runtime);
}

}  // namespace geodesic
