#include "engine/search/methods.h"

#include <absl/strings/str_cat.h>

#include "engine/cluster/cluster.h"
#include "engine/core/input_error.h"
#include "engine/dense/dense_sweep.h"
#include "engine/disk/disk_sweep.h"
#include "engine/guided/astar.h"
#include "engine/guided/idastar.h"
#include "engine/layered/hashed_sweep.h"
#include "engine/layered/layered.h"
#include "engine/layered/merged_goals.h"
#include "engine/layered/ranked_sweep.h"
#include "engine/problem/well_formed.h"
#include "engine/search/choice.h"
#include "engine/search/symbolic.h"
#include "engine/stubborn/stubborn.h"
#include "engine/symmetry/fingerprint.h"
#include "engine/symmetry/worthwhile.h"

namespace geodesic {
namespace {

constexpr std::uint64_t kMillisecond = 1'000'000;  // of effort

// A group that fixes each of the states, from the first of which the search starts.
Symmetry symmetry_fixing(const std::vector<State>& fixed, const Problem& problem,
                         const Request& request, Runtime& runtime) {
  if (!request.symmetry) return Symmetry(problem.domain->layout());
  Symmetry symmetry = worthwhile_symmetry(*problem.domain, fixed.front(),
                                          checked_symmetries(problem, fixed, runtime), runtime);
  if (symmetry.order() > 1) {
    runtime.notice(absl::StrCat("symmetry: each state stands for up to ", symmetry.order()));
  }
  return symmetry;
}

SweepMaker sweeps_for(Method method, const Problem& problem, const Request& request,
                      const Symmetry& symmetry, Runtime& runtime) {
  if (method == Method::disk) {
    return disk_sweeps(*problem.domain, symmetry, *request.work_folder, runtime);
  }
  if (method != Method::dense)
    return hashed_sweeps(*problem.domain, symmetry, runtime, 0, request.cluster);
  if (!problem.rules) return ranked_sweeps(problem.ranking(), runtime);
  return dense_sweeps(*problem.domain, problem.rules(), symmetry, runtime, request.work_folder);
}

LayeredSearch layered_search(Method method, const Problem& problem, const Request& request,
                             const Symmetry& symmetry, Runtime& runtime, Outcome& outcome) {
  const std::uint64_t group = fingerprint_of(symmetry);
  if (request.cluster != nullptr && request.cluster->least(group) != group) {
    throw InputError("the ranks find different symmetries; all need the same build and libraries");
  }
  SweepMaker sweeps = sweeps_for(method, problem, request, symmetry, runtime);
  return {problem, std::move(sweeps), runtime, outcome, request.work_folder, group};
}

void solve_by_layers(Method method, const Problem& problem, const Request& request,
                     Runtime& runtime, Outcome& outcome) {
  const Symmetry symmetry =
      problem.goal ? symmetry_fixing({problem.start, *problem.goal}, problem, request, runtime)
                   : Symmetry(problem.domain->layout());
  using Ends = LayeredSearch::Ends;
  layered_search(method, problem, request, symmetry, runtime, outcome)
      .solve(method == Method::bfs || !problem.goal ? Ends::start : Ends::both, request.path);
}

Attempt layered_solver(Method method, const Problem& problem, const Request& request) {
  const auto run = [&problem, &request, method](Runtime& runtime, Outcome& outcome) {
    const auto search = [&](const Problem& each) {
      solve_by_layers(method, each, request, runtime, outcome);
    };
    if (problem.goal || method != Method::bidirectional) return search(problem);
    solve_with_merged_goals(problem, runtime, outcome, search);
  };
  return {std::string(name_of(method)), run, 2 * kMillisecond, true};
}

Attempt layered_explorer(Method method, const Problem& problem, const Request& request) {
  const auto run = [&problem, &request, method](Runtime& runtime, Outcome& outcome) {
    const Symmetry symmetry = symmetry_fixing({problem.start}, problem, request, runtime);
    layered_search(method, problem, request, symmetry, runtime, outcome)
        .explore(request.most_farthest);
  };
  return {std::string(name_of(method)), run, 0, true};
}

using WholeSearch = void (*)(const Problem&, const Request&, Runtime&, Outcome&);

Attempt attempt_by(std::string method, WholeSearch search, const Problem& problem,
                   const Request& request, std::uint64_t handicap = 0) {
  const auto run = [&problem, &request, search](Runtime& runtime, Outcome& outcome) {
    search(problem, request, runtime, outcome);
  };
  return {std::move(method), run, handicap};
}

Attempt stubborn_solver(const Problem& problem, const Request& request) {
  Attempt attempt = attempt_by("stubborn", stubborn_search, problem, request, 5 * kMillisecond);
  attempt.is_parallel = true;
  return attempt;
}

Attempt prover(const Problem& problem) {
  const auto run = [&problem](Runtime& runtime, Outcome& outcome) {
    if (const auto proof = problem.seek_proof(runtime)) outcome.set_unsolvable(*proof);
  };
  return {"proof", run, kMillisecond};
}

void append(std::vector<Attempt>& attempts, std::vector<Attempt> more, std::uint64_t handicap) {
  for (Attempt& attempt : more) {
    attempt.handicap = handicap;
    attempts.push_back(std::move(attempt));
  }
}

}  // namespace

std::vector<Attempt> solvers(Method method, const Problem& problem, const Request& request) {
  if (method == Method::symbolic) return symbolic_solvers(problem, request);
  if (method == Method::idastar) return {attempt_by("idastar", idastar, problem, request)};
  if (method == Method::astar) return {attempt_by("astar", astar, problem, request)};
  if (method == Method::stubborn) return {stubborn_solver(problem, request)};
  if (method != Method::automatic) return {layered_solver(method, problem, request)};

  std::vector<Attempt> attempts{attempt_by("astar", astar, problem, request)};
  if (problem.seek_proof) attempts.push_back(prover(problem));
  append(attempts, symbolic_solvers(problem, request), 2 * kMillisecond);
  const Method hashed = problem.goal ? Method::bidirectional : Method::bfs;
  const Method layered = suits_dense(problem) ? Method::dense : hashed;
  attempts.push_back(layered_solver(layered, problem, request));
  attempts.push_back(stubborn_solver(problem, request));
  attempts.push_back(attempt_by("greedy", find_any_path, problem, request, 50 * kMillisecond));
  return attempts;
}

std::vector<Attempt> explorers(Method method, const Problem& problem, const Request& request) {
  if (method == Method::symbolic) return symbolic_explorers(problem, request);
  if (method != Method::automatic) return {layered_explorer(method, problem, request)};

  const Method layered = suits_dense(problem) ? Method::dense : Method::bfs;
  std::vector<Attempt> attempts{layered_explorer(layered, problem, request)};
  append(attempts, symbolic_explorers(problem, request), 10 * kMillisecond);
  return attempts;
}

Outcome run_choice(const Choice& choice, const std::vector<Attempt>& attempts, Runtime& runtime) {
  const bool is_portfolio = choice.method == Method::automatic;
  const std::string name(is_portfolio ? "portfolio" : name_of(choice.method));
  if (!choice.reason.empty()) runtime.notice(absl::StrCat("method ", name, ": ", choice.reason));
  Outcome outcome = run_portfolio(attempts, runtime);
  if (outcome.method.empty()) outcome.method = name;
  return outcome;
}

}  // namespace geodesic
