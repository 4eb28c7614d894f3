#pragma once

#include "engine/model/layout.h"
#include "engine/model/outcome.h"

namespace geodesic {

// Gives the outcome these changes, and the path that they make from `start`.
void set_changes(Outcome& outcome, const Layout& layout, const State& start, ChangeStream changes);

// The outcome's own changes, or else those between the states of its path.
ChangeStream changes_of(const Outcome& outcome, const Layout& layout);

}  // namespace geodesic
