#pragma once

#include <vector>

#include "engine/model/domain.h"
#include "engine/runtime/runtime.h"
#include "engine/symmetry/symmetry.h"

namespace geodesic {

// The part of a group that is expected to save a search from `origin` more time than it costs,
// which may be none. The choice depends on nothing but the domain, the origin and the generators.
Symmetry worthwhile_symmetry(const Domain& domain, StateView origin,
                             std::vector<Relabelling> generators, Runtime& runtime);

// If not, states are so wide that no generator that moves variables is taken, or worth looking for.
bool may_move_variables(const Layout& layout);

}  // namespace geodesic
