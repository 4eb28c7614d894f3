#pragma once

#include "engine/core/domain.h"
#include "engine/layered/sweep.h"
#include "engine/runtime/runtime.h"
#include "engine/symmetry/symmetry.h"

namespace geodesic {

class Cluster;

// Sweeps that list their states and find duplicates in a StateSet. They serve any domain. Of
// each orbit under `symmetry`, which must outlive them, they hold only the least state.
// `expansion_effort` is for a domain that takes long over each state, in Runtime::spend() units.
//
// In a `cluster` each rank holds the states that it owns. All ranks make the same calls, and get
// the answers of a single process. The maker must then outlive its sweeps.
SweepMaker hashed_sweeps(const Domain& domain, const Symmetry& symmetry, Runtime& runtime,
                         double expansion_effort = 0, Cluster* cluster = nullptr);

}  // namespace geodesic
