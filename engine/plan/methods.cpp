#include "engine/plan/methods.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <array>

#include "engine/anytime/anytime.h"
#include "engine/breadth_first/checkpoints.h"
#include "engine/breadth_first/dense/dense_sweep.h"
#include "engine/breadth_first/dense/geometry.h"
#include "engine/breadth_first/disk/disk_sweep.h"
#include "engine/breadth_first/driver.h"
#include "engine/breadth_first/hashed/hashed_sweep.h"
#include "engine/breadth_first/ranked/ranked_sweep.h"
#include "engine/cluster/cluster.h"
#include "engine/factored/stubborn/stubborn.h"
#include "engine/factored/symbolic/symbolic.h"
#include "engine/guided/guided.h"
#include "engine/plan/planner.h"
#include "engine/symmetry/symmetry.h"

namespace geodesic {
namespace {

// A group that fixes each of the states, from the first of which the search starts.
Symmetry symmetry_fixing(const std::vector<State>& fixed, const Question& question,
                         Runtime& runtime) {
  const Problem& problem = question.problem;
  if (!question.request.symmetry || fixed.empty()) return Symmetry(problem.domain->layout());
  Symmetry symmetry = worthwhile_symmetry(*problem.domain, fixed.front(),
                                          checked_symmetries(problem, fixed, runtime), runtime);
  if (symmetry.order() > 1) {
    runtime.notice(absl::StrCat("symmetry: each state stands for up to ", symmetry.order()));
  }
  return symmetry;
}

using MakeSweeps = SweepMaker (*)(const Question&, const Symmetry&, Runtime&);

SweepMaker in_a_set(const Question& question, const Symmetry& symmetry, Runtime& runtime) {
  return hashed_sweeps(*question.problem.domain, symmetry, runtime, question.request.cluster);
}

SweepMaker on_disk(const Question& question, const Symmetry& symmetry, Runtime& runtime) {
  return disk_sweeps(*question.problem.domain, symmetry, *question.request.work_folder, runtime);
}

bool fits(const SweepOffer& offer, Cluster* cluster, Runtime& runtime) {
  const std::size_t limit = runtime.whole().memory().limit();
  return cluster == nullptr ? offer.bytes <= limit
                            : offer.bytes / cluster->ranks() <= cluster->least(limit);
}

SweepMaker in_a_bitmap(const Question& question, const Symmetry& symmetry, Runtime& runtime) {
  const Problem& problem = question.problem;
  WorkFolder* folder = question.request.work_folder;
  Cluster* cluster = question.request.cluster;
  const auto saved = folder != nullptr ? saved_search(*folder) : std::nullopt;
  // Within this, the rules need no more than a few pages.
  constexpr double kFewCombinations = 1 << 20;
  if (problem.facts().bitmap && (problem.domain->layout().combinations() > kFewCombinations ||
                                 (!has_dense_rules(problem) && !problem.ranking))) {
    const auto offer = problem.facts().bitmap(problem.start, *problem.goal, runtime);
    if (offer && offer->ranking_for_clusters && cluster != nullptr)
      return ranked_sweeps(offer->ranking_for_clusters, runtime, cluster);
    const bool is_resumed = saved && !saved->sweep.empty();
    if (offer && (is_resumed ? saved->sweep == offer->kind : fits(*offer, cluster, runtime))) {
      if (question.verb == Verb::explore) runtime.expect_states(offer->states);
      return offer->make(symmetry, runtime, cluster);
    }
    const bool is_demanded = question.request.method == Method::dense;
    if (is_demanded && !offer && !has_dense_rules(problem))
      throw InputError("method dense cannot number the states of this puzzle; use bfs");
    if (!is_demanded || !has_dense_rules(problem)) return nullptr;
  }
  const bool prefers_ranks =
      saved && !saved->sweep.empty() ? saved->sweep == "ranked" : !fills_its_layout(problem);
  if (problem.ranking && (prefers_ranks || !has_dense_rules(problem)))
    return ranked_sweeps(problem.ranking(), runtime, cluster);
  return dense_sweeps(*problem.domain, problem.rules(), symmetry, runtime, folder, cluster);
}

void search_layers(Method method, MakeSweeps make_sweeps, const Question& question,
                   Runtime& runtime, Outcome& outcome) {
  const auto& [verb, problem, request] = question;
  std::vector<State> fixed;
  if (verb == Verb::explore || problem.goal) fixed.push_back(problem.start);
  if (verb == Verb::solve && problem.goal) fixed.push_back(*problem.goal);
  const Symmetry symmetry = symmetry_fixing(fixed, question, runtime);
  const std::uint64_t group = fingerprint_of(symmetry);
  if (request.cluster != nullptr && request.cluster->least(group) != group) {
    throw InputError("the ranks find different symmetries; all need the same build and libraries");
  }
  if (verb == Verb::explore && (problem.ranking || fills_its_layout(problem)))
    runtime.expect_states(problem.domain->state_bound());
  SweepMaker maker = make_sweeps(question, symmetry, runtime);
  if (!maker) {
    if (request.method == method || request.cluster != nullptr) throw LimitReached(Limit::memory);
    return;
  }
  LayeredSearch search(problem, std::move(maker), runtime, outcome, request.work_folder, group);
  if (verb == Verb::explore) return search.explore(request.most_farthest);
  using Ends = LayeredSearch::Ends;
  search.solve(method == Method::bfs || !problem.goal ? Ends::start : Ends::both, request.path);
}

template <MakeSweeps kMakeSweeps>
std::vector<Attempt> by_layers(Method method, const Question& question) {
  const auto run = [=](Runtime& runtime, Outcome& outcome) {
    const auto search = [&](const Problem& problem) {
      search_layers(method, kMakeSweeps, {question.verb, problem, question.request}, runtime,
                    outcome);
    };
    if (question.problem.goal || method != Method::bidirectional) return search(question.problem);
    solve_with_merged_goals(question.problem, runtime, outcome, search);
  };
  return {{.method = entry_of(method).name, .run = run, .is_parallel = true}};
}

template <auto kSearch, bool kIsParallel>
std::vector<Attempt> by_search(Method method, const Question& question) {
  const auto run = [=](Runtime& runtime, Outcome& outcome) {
    kSearch(question.problem, question.request, runtime, outcome);
  };
  return {{.method = entry_of(method).name, .run = run, .is_parallel = kIsParallel}};
}

std::vector<Attempt> by_diagrams(Method method, const Question& question) {
  const auto in = [&](Order order) {
    return Attempt{entry_of(method).name, [=](Runtime& runtime, Outcome& outcome) {
                     const auto search =
                         question.verb == Verb::solve ? symbolic_solve : symbolic_explore;
                     search(question.problem, question.request, order, runtime, outcome);
                   }};
  };
  return {in(Order::chosen), in(Order::reversed)};
}

constexpr const char* kNotForTheseGoals = "cannot search for this set of goals; use bfs";

std::string no_objection(const Question& /*question*/) { return ""; }

std::string needs_goals_listed(const Question& question) {
  const Problem& problem = question.problem;
  if (problem.is_open_ended)
    return "needs a board with bounds; give the lattice a 'size', or use astar";
  return problem.goal || problem.list_goals ? "" : kNotForTheseGoals;
}

std::string needs_numbers(const Question& question) {
  const Problem& problem = question.problem;
  if (has_dense_rules(problem) || problem.ranking || problem.facts().bitmap) return "";
  return problem.rules ? "cannot number the states of this puzzle: they are too many; use bfs"
                       : problem.why_no_rules;
}

std::string needs_rules(const Question& question) {
  const Problem& problem = question.problem;
  if (!problem.rules && !problem.factoring) return problem.why_no_rules;
  return question.verb == Verb::explore || problem.has_factored_goal() ? "" : kNotForTheseGoals;
}

std::string needs_folder(const Question& question) {
  if (question.request.work_folder != nullptr) return "";
  return "needs a work folder for its layers, which solve and explore take as --work-dir";
}

std::string needs_optimizer(const Question& question) {
  if (question.problem.facts().optimizer) return "";
  return "needs a puzzle whose pieces slide along edges to one goal state; use astar";
}

using enum MethodEntry::Trait;
constexpr int kLayered = reports_layers | keeps_checkpoints;

constexpr std::array<MethodEntry, 11> kMethods{{
    {Method::automatic, "auto", explores | spans_ranks, no_objection, nullptr},
    {Method::bfs, "bfs", kLayered | explores | spans_ranks, no_objection, by_layers<in_a_set>},
    {Method::bidirectional, "bidirectional", kLayered | spans_ranks, needs_goals_listed,
     by_layers<in_a_set>},
    {Method::idastar, "idastar", takes_heuristic | spans_ranks, no_objection,
     by_search<idastar, true>},
    {Method::astar, "astar", takes_heuristic, no_objection, by_search<astar, false>},
    {Method::bfhs, "bfhs", takes_heuristic | spans_ranks, no_objection, by_search<bfhs, true>},
    {Method::dense, "dense", kLayered | explores | spans_ranks, needs_numbers,
     by_layers<in_a_bitmap>},
    {Method::symbolic, "symbolic", explores, needs_rules, by_diagrams},
    {Method::stubborn, "stubborn", keeps_checkpoints, needs_rules,
     by_search<stubborn_search, true>},
    {Method::disk, "disk", keeps_checkpoints | explores, needs_folder, by_layers<on_disk>},
    {Method::anytime, "anytime", 0, needs_optimizer, by_search<anytime_search, true>},
}};

}  // namespace

std::span<const MethodEntry> all_methods() { return kMethods; }

const MethodEntry& entry_of(Method method) {
  return *std::ranges::find(kMethods, method, &MethodEntry::method);
}

std::string_view name_of(Method method) { return entry_of(method).name; }

Method method_named(std::string_view name) {
  std::string names;
  for (const MethodEntry& entry : kMethods) {
    if (name == entry.name) return entry.method;
    absl::StrAppend(&names, names.empty() ? "" : ", ", entry.name);
  }
  throw InputError(
      absl::StrCat("unknown method '", std::string(name), "'; the methods are ", names));
}

bool has_dense_rules(const Problem& problem) {
  const Layout& layout = problem.domain->layout();
  return problem.rules && can_have_rules(layout) && Geometry::fits(layout);
}

bool fills_its_layout(const Problem& problem) {
  return 2 * problem.domain->state_bound() >= problem.domain->layout().combinations();
}

}  // namespace geodesic
