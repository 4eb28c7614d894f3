#pragma once

#include "engine/core/domain.h"
#include "engine/runtime/runtime.h"
#include "engine/search/sweep.h"

namespace geodesic {

// Sweeps that list their states and find duplicates in a StateSet. They serve any domain.
SweepMaker hashed_sweeps(const Domain& domain, Runtime& runtime);

}  // namespace geodesic
