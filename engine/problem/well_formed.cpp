#include "engine/problem/well_formed.h"

#include <absl/strings/str_cat.h>

#include "engine/core/input_error.h"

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

}  // namespace geodesic
