#pragma once

#include <memory>

#include "engine/guided/search_tree.h"
#include "engine/model/problem.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

// The search tree of any problem. It prunes a state that was reached before in as few moves, so it
// is finite while its table has room, and IDA* then ends on an unsolvable problem.
std::unique_ptr<SearchTree> make_domain_tree(const Problem& problem,
                                             std::shared_ptr<const Heuristic> heuristic,
                                             Runtime& runtime);

}  // namespace geodesic
