#pragma once

#include <optional>

#include "engine/analysis/diameter.h"
#include "engine/model/outcome.h"
#include "engine/model/request.h"

namespace geodesic {

// Facts about every legal state of a problem, whether the start reaches it or not.
struct Survey {
  std::optional<Integer> states;
  std::optional<Integer> components;  // parts that no move joins in either direction

  // Parts whose states all reach each other, where moves can be one-way.
  std::optional<Integer> strong_components;

  // Of the pairs that any moves join: the diameter is at least that of the first, and at most the
  // second.
  std::optional<FarPair> farthest_pair;
  std::optional<Integer> diameter_at_most;

  bool has_diameter() const { return farthest_pair && diameter_at_most == farthest_pair->distance; }
};

// Throws InputError if the problem cannot tell all its states.
void check_can_survey(const Problem& problem);

// Goes on from `explored`, a complete explore(), and adds to its cost. `found` is filled in as it
// goes, so it holds all that is proven when a limit throws LimitReached.
void survey(const Problem& problem, bool wants_diameter, const Request& request, Runtime& runtime,
            Outcome& explored, Survey& found);

}  // namespace geodesic
