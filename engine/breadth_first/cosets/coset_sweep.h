#pragma once

#include <memory>

#include "engine/breadth_first/sweep.h"
#include "engine/group/derived_graph.h"

namespace geodesic {

// `dense` for states that `ranking` numbers as the graph does.
std::shared_ptr<const SweepOffer> offer_coset_sweeps(std::shared_ptr<const DerivedGraph> graph,
                                                     std::shared_ptr<const Ranking> ranking);

}  // namespace geodesic
