#pragma once

#include <optional>

#include "engine/core/outcome.h"
#include "engine/graph/diameter.h"
#include "engine/problem/request.h"

namespace geodesic {

// Facts about every legal state of a problem, whether the start reaches it or not.
struct Survey {
  Integer states;
  Integer components;  // parts that no move joins in either direction
  std::optional<Integer>
      strong_components;  // parts whose states all reach each other, where moves can be one-way
  std::optional<FarPair> diameter;  // of the pairs that any moves join
};

// Throws InputError if the problem cannot tell all its states.
void check_can_survey(const Problem& problem);

// Throws LimitReached at a limit.
Survey survey(const Problem& problem, bool wants_diameter, const Request& request,
              Runtime& runtime);

}  // namespace geodesic
