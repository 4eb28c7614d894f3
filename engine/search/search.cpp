#include "engine/search/search.h"

#include <absl/strings/str_cat.h>

#include <new>

#include "engine/dense/dense_sweep.h"
#include "engine/search/astar.h"
#include "engine/search/choice.h"
#include "engine/search/guided.h"
#include "engine/search/hashed_sweep.h"
#include "engine/search/layered.h"
#include "engine/search/ranked_sweep.h"
#include "engine/symmetry/worthwhile.h"

namespace geodesic {
namespace {

void announce(const Choice& choice, Runtime& runtime, Outcome& outcome) {
  outcome.method = name_of(choice.method);
  if (!choice.reason.empty()) {
    runtime.notice(absl::StrCat("method ", outcome.method, ": ", choice.reason));
  }
}

// A group that fixes each of the states, from the first of which the search starts.
Symmetry symmetry_fixing(const std::vector<State>& fixed, const Problem& problem,
                         const Request& request, Runtime& runtime) {
  if (!request.symmetry || !problem.symmetries) return Symmetry(problem.domain->layout());
  Symmetry symmetry = worthwhile_symmetry(*problem.domain, fixed.front(),
                                          problem.symmetries(fixed, runtime), runtime);
  if (symmetry.order() > 1) {
    runtime.notice(absl::StrCat("symmetry: each state stands for up to ", symmetry.order()));
  }
  return symmetry;
}

SweepMaker sweeps_for(Method method, const Problem& problem, const Symmetry& symmetry,
                      Runtime& runtime) {
  if (method != Method::dense) return hashed_sweeps(*problem.domain, symmetry, runtime);
  if (!problem.rules) return ranked_sweeps(problem.ranking(), runtime);
  return dense_sweeps(*problem.domain, problem.rules(), symmetry, runtime);
}

// Runs `search`, and turns a limit into an outcome.
Outcome within_limits(Method method, Runtime& runtime, absl::FunctionRef<void(Outcome&)> search) {
  Outcome outcome;
  outcome.method = name_of(method);
  try {
    runtime.execute([&] { search(outcome); });
  } catch (const LimitReached& reached) {
    outcome.limit = reached.limit();
  } catch (const std::bad_alloc&) {
    outcome.limit = Limit::memory;
  }
  return outcome;
}

}  // namespace

Outcome solve(const Problem& problem, const Request& request, Runtime& runtime) {
  const Choice choice = choose_for_solve(problem, request);
  return within_limits(choice.method, runtime, [&](Outcome& outcome) {
    if (const auto proof =
            problem.why_unsolvable ? problem.why_unsolvable(runtime) : std::nullopt) {
      runtime.notice("method proof: no search is needed");
      outcome.method = "proof";
      outcome.status = Status::unsolvable;
      outcome.proof = *proof;
      return;
    }
    announce(choice, runtime, outcome);
    if (choice.method == Method::astar) return astar(problem, request, runtime, outcome);
    if (choice.method == Method::idastar) {
      guided_search(problem, request, runtime, outcome);
      if (!request.path) outcome.path = nullptr;
      return;
    }
    const Symmetry symmetry =
        problem.goal ? symmetry_fixing({problem.start, *problem.goal}, problem, request, runtime)
                     : Symmetry(problem.domain->layout());
    using Ends = LayeredSearch::Ends;
    LayeredSearch(problem, sweeps_for(choice.method, problem, symmetry, runtime), runtime, outcome)
        .solve(choice.method == Method::bfs || !problem.goal ? Ends::start : Ends::both,
               request.path);
  });
}

Outcome explore(const Problem& problem, const Request& request, Runtime& runtime) {
  const Choice choice = choose_for_explore(problem, request, runtime.memory().available());
  return within_limits(choice.method, runtime, [&](Outcome& outcome) {
    announce(choice, runtime, outcome);
    const Symmetry symmetry = symmetry_fixing({problem.start}, problem, request, runtime);
    LayeredSearch(problem, sweeps_for(choice.method, problem, symmetry, runtime), runtime, outcome)
        .explore();
  });
}

}  // namespace geodesic
