#pragma once

#include <optional>
#include <string>

#include "engine/core/input_error.h"
#include "engine/runtime/runtime.h"
#include "engine/search/problem.h"
#include "engine/search/request.h"

namespace geodesic {

// The problem's factoring, charged to `memory`. If it is too large, that is an InputError where the
// request forced a method, and otherwise there is none.
inline std::optional<Factoring> factoring_for(const Problem& problem, const Request& request,
                                              Runtime& runtime, Reservation& memory) {
  std::optional<Factoring> factoring;
  if (problem.factoring) {
    factoring = problem.factoring(runtime);
  } else if (problem.domain->layout().variables() <= Factoring::kMostVariables) {
    factoring = factoring_of(problem.domain->layout(), problem.rules());
  }
  if (!factoring) {
    if (request.method == Method::automatic) return std::nullopt;
    throw InputError("this puzzle has too many variables or moves for " +
                     std::string(name_of(request.method)));
  }
  memory.resize(2 * factoring->rules.size() * sizeof(Rule) +
                factoring->mentions() * sizeof(Rule::Test));
  return factoring;
}

}  // namespace geodesic
