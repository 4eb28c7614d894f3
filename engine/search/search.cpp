#include "engine/search/search.h"

#include <absl/strings/str_cat.h>

#include "engine/problem/well_formed.h"
#include "engine/search/choice.h"
#include "engine/search/in_folder.h"
#include "engine/search/methods.h"

namespace geodesic {
namespace {

Outcome run(const Choice& choice, AttemptMaker attempts_of, const Problem& problem,
            const Request& request, Runtime& runtime) {
  const bool is_guided = choice.method == Method::astar || choice.method == Method::idastar;
  if (request.heuristic != "auto" && !is_guided) {
    runtime.notice(absl::StrCat("the heuristic '", request.heuristic,
                                "' is not used: only astar and idastar take one"));
  }
  if (request.work_folder != nullptr)
    return run_in_folder(choice, attempts_of, problem, request, runtime);
  return run_choice(choice, attempts_of(choice.method, problem, request), runtime);
}

}  // namespace

Outcome solve(const Problem& problem, const Request& request, Runtime& runtime) {
  check_start(problem);
  check_goal(problem);
  const Choice choice = choose_for_solve(problem, request);
  if (problem.why_unsolvable) {
    const auto check = [&](Runtime&, Outcome& outcome) {
      if (const auto proof = problem.why_unsolvable(runtime)) outcome.set_unsolvable(*proof);
    };
    Outcome checked = run_attempt({"proof", check}, runtime);
    if (checked.status == Status::unsolvable) runtime.notice("method proof: no search is needed");
    if (checked.status == Status::unsolvable || checked.limit) return checked;
  }

  Outcome outcome = run(choice, solvers, problem, request, runtime);
  if (!request.path) outcome.path = nullptr;
  return outcome;
}

Outcome explore(const Problem& problem, const Request& request, Runtime& runtime) {
  check_start(problem);
  const Choice choice = choose_for_explore(problem, request, runtime.memory().available());
  return run(choice, explorers, problem, request, runtime);
}

}  // namespace geodesic
