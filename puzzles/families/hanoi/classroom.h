#pragma once

#include <optional>

#include "engine/model/problem.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

// The one shortest way to carry a whole plain tower to another of three pegs with every arc;
// nothing for other ends. docs/hanoi.md proves the rule and the length. `runtime` must outlive the
// path.
std::optional<ClosedForm> carry_tower(const Layout& layout, StateView start, StateView goal,
                                      Runtime& runtime);

}  // namespace geodesic
