#pragma once

#include <memory>

#include "engine/problem/problem.h"
#include "puzzles/towers/domain.h"

namespace geodesic {

// Lists the legal positions. With faces, lifts or limits, most combinations of arrangements are
// not.
StateLister legal_states(const std::shared_ptr<const TowersDomain>& domain);

}  // namespace geodesic
