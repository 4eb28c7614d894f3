#pragma once

#include <optional>
#include <string>

#include "engine/model/errors.h"
#include "engine/model/problem.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

// The problem's factoring, charged to `memory`. If it is too large there is none, which is an
// InputError if a method is named that demands it.
inline std::optional<Factoring> factoring_for(const Problem& problem, const char* demanded_by,
                                              Runtime& runtime, Reservation& memory) {
  std::optional<Factoring> factoring;
  // The tests of a goal speak of the layout's variables.
  if (problem.factoring && (problem.goal || !problem.rules)) {
    factoring = problem.factoring(runtime);
  } else if (problem.domain->layout().variables() <= Factoring::kMostVariables &&
             can_have_rules(problem.domain->layout())) {
    factoring = factoring_of(problem.domain->layout(), problem.rules());
  }
  if (!factoring) {
    if (demanded_by == nullptr) return std::nullopt;
    throw InputError(std::string("this puzzle has too many variables or moves for ") + demanded_by);
  }
  memory.resize(2 * factoring->rules.size() * sizeof(Rule) +
                factoring->mentions() * sizeof(Rule::Test));
  return factoring;
}

// For each variable of factoring_for(), the set of values that a goal may give it. Nothing if the
// goal is not a state of the factoring.
inline std::optional<std::vector<Word>> goal_values(const Problem& problem,
                                                    const Factoring& factoring) {
  std::vector<Word> allowed(factoring.ranges.size(), ~Word{0});
  if (!problem.goal) {
    for (const Rule::Test& test : *problem.goal_tests) allowed[test.variable] &= test.allowed;
    return allowed;
  }
  const std::optional<Valuation> goal = factoring.encode(*problem.goal);
  if (!goal) return std::nullopt;
  std::ranges::transform(*goal, allowed.begin(),
                         [](std::uint32_t value) { return Word{1} << value; });
  return allowed;
}

}  // namespace geodesic
