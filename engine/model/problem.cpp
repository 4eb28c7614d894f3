#include <absl/strings/str_cat.h>

#include <algorithm>

#include "engine/model/domain.h"
#include "engine/model/errors.h"
#include "engine/model/problem.h"

namespace geodesic {
namespace {

void check_state(const char* name, StateView state, const Layout& layout) {
  if (state.size() != layout.words()) {
    throw InputError(absl::StrCat("the ", name, " has ", state.size(),
                                  " words, but the domain's layout has ", layout.words()));
  }
  State stray = to_state(state);
  for (std::size_t variable = 0; variable < layout.variables(); ++variable) {
    if (layout.get(state, variable) >= layout.range(variable)) {
      throw InputError(absl::StrCat("in the ", name, ", variable ", variable, " is out of range"));
    }
    layout.set(stray, variable, 0);
  }
  if (stray != State(stray.size())) {
    throw InputError(absl::StrCat("the ", name, " has bits that belong to no variable"));
  }
}

bool is_empty_or_permutes(const std::vector<std::uint32_t>& list, std::size_t count) {
  if (list.empty()) return true;
  std::vector<bool> is_taken(list.size());
  for (const std::uint32_t each : list) {
    if (each >= list.size() || is_taken[each]) return false;
    is_taken[each] = true;
  }
  return list.size() == count;
}

void check_symmetry(const Relabelling& symmetry, const Layout& layout) {
  if (!is_empty_or_permutes(symmetry.variables, layout.variables()) ||
      !is_empty_or_permutes(symmetry.values, layout.widest_range())) {
    throw InputError(absl::StrCat("a symmetry must permute all ", layout.variables(),
                                  " variables or none, and all ", layout.widest_range(),
                                  " values or none"));
  }
  std::vector<std::uint32_t> range_needed = {0};  // for the images of the first n values
  for (const std::uint32_t value : symmetry.values) {
    range_needed.push_back(std::max(range_needed.back(), value + 1));
  }
  for (std::uint32_t variable = 0; variable < layout.variables(); ++variable) {
    const std::uint32_t range = layout.range(variable);
    if (layout.range(symmetry.variable(variable)) != range ||
        (!symmetry.values.empty() && range_needed[range] != range)) {
      throw InputError(absl::StrCat("a symmetry does not keep the range of variable ", variable));
    }
  }
}

void check_fixes(const Relabelling& symmetry, StateView state, const Layout& layout) {
  for (std::uint32_t variable = 0; variable < layout.variables(); ++variable) {
    if (layout.get(state, symmetry.variable(variable)) !=
        symmetry.value(layout.get(state, variable))) {
      throw InputError("a symmetry changes a state that it was asked to leave fixed");
    }
  }
}

}  // namespace

void check_start(const Problem& problem) {
  if (!problem.domain) throw InputError("the problem has no domain");
  check_state("start", problem.start, problem.domain->layout());
}

void check_goal(const Problem& problem) {
  if (problem.goal.has_value() == static_cast<bool>(problem.is_goal)) {
    throw InputError("a problem needs exactly one of goal and is_goal");
  }
  if (problem.goal) check_state("goal", *problem.goal, problem.domain->layout());
}

std::vector<Relabelling> checked_symmetries(const Problem& problem, std::span<const State> fixed,
                                            Runtime& runtime) {
  if (!problem.symmetries) return {};
  const Layout& layout = problem.domain->layout();
  std::vector<Relabelling> symmetries = problem.symmetries(fixed, runtime);
  for (const Relabelling& symmetry : symmetries) {
    check_symmetry(symmetry, layout);
    for (const State& state : fixed) check_fixes(symmetry, state, layout);
  }
  return symmetries;
}

const HeuristicOffer* choose_heuristic(const Problem& problem, const Request& request) {
  if (request.heuristic == "auto") {
    return problem.heuristics.empty() ? nullptr : &problem.heuristics.back();
  }
  std::string names = "auto";
  for (const HeuristicOffer& offer : problem.heuristics) {
    if (offer.name == request.heuristic) return &offer;
    absl::StrAppend(&names, ", ", offer.name);
  }
  throw InputError(
      absl::StrCat("this puzzle has no heuristic '", request.heuristic, "'; it has ", names));
}

std::vector<State> Domain::neighbours(StateView state, Direction direction) const {
  std::vector<State> found;
  Children children(words(), [&](StateBatch batch) {
    for_each_state(batch, words(), [&](StateView child) { found.push_back(to_state(child)); });
  });
  expand(state, direction, children);
  children.flush();
  return found;
}

}  // namespace geodesic
