#pragma once

#include <memory>

#include "engine/breadth_first/sweep.h"
#include "engine/model/ranking.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

// Sweeps that keep three bits for each rank. Their origins must be among the ranked states.
SweepMaker ranked_sweeps(std::shared_ptr<const Ranking> ranking, Runtime& runtime,
                         Cluster* cluster = nullptr);

}  // namespace geodesic
