#include "engine/search/search.h"

#include <absl/strings/str_cat.h>

#include "engine/search/choice.h"
#include "engine/search/methods.h"

namespace geodesic {
namespace {

Outcome run(const Choice& choice, const std::vector<Attempt>& attempts, Runtime& runtime) {
  const bool is_portfolio = choice.method == Method::automatic;
  const std::string name(is_portfolio ? "portfolio" : name_of(choice.method));
  if (!choice.reason.empty()) runtime.notice(absl::StrCat("method ", name, ": ", choice.reason));
  Outcome outcome = run_portfolio(attempts, runtime);
  if (outcome.method.empty()) outcome.method = name;
  return outcome;
}

}  // namespace

Outcome solve(const Problem& problem, const Request& request, Runtime& runtime) {
  const Choice choice = choose_for_solve(problem, request);
  if (problem.why_unsolvable) {
    const auto check = [&](Runtime&, Outcome& outcome) {
      if (const auto proof = problem.why_unsolvable(runtime)) outcome.set_unsolvable(*proof);
    };
    Outcome checked = run_attempt({"proof", check}, runtime);
    if (checked.status == Status::unsolvable) runtime.notice("method proof: no search is needed");
    if (checked.status == Status::unsolvable || checked.limit) return checked;
  }

  Outcome outcome = run(choice, solvers(choice.method, problem, request), runtime);
  if (!request.path) outcome.path = nullptr;
  return outcome;
}

Outcome explore(const Problem& problem, const Request& request, Runtime& runtime) {
  const Choice choice = choose_for_explore(problem, request, runtime.memory().available());
  return run(choice, explorers(choice.method, problem, request), runtime);
}

}  // namespace geodesic
