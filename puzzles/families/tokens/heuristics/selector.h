#pragma once

#include <memory>

#include "engine/model/heuristic.h"
#include "engine/runtime/runtime.h"
#include "puzzles/families/tokens/heuristics/incremental.h"
#include "puzzles/families/tokens/model/tokens.h"

namespace geodesic {

// The moves by what they do to the count of misplaced tokens, under either rule.
std::unique_ptr<MoveSelector> select_by_misplaced(const Tokens& tokens, const Layout& layout,
                                                  Runtime& runtime);

// The slides by what they do to the estimate of `bound`.
std::unique_ptr<MoveSelector> select_slides(const Tokens& tokens, const Layout& layout,
                                            std::unique_ptr<IncrementalBound> bound,
                                            Runtime& runtime);

}  // namespace geodesic
