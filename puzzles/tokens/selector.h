#pragma once

#include <memory>

#include "engine/heuristic/move_selector.h"
#include "engine/runtime/runtime.h"
#include "puzzles/tokens/gauge.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

// The moves by what they do to the count of misplaced tokens, under either rule.
std::unique_ptr<MoveSelector> select_by_misplaced(const Tokens& tokens, const Layout& layout,
                                                  Runtime& runtime);

// The slides by what they do to the estimate of `gauge`.
std::unique_ptr<MoveSelector> select_slides(const Tokens& tokens, const Layout& layout,
                                            std::unique_ptr<Gauge> gauge, Runtime& runtime);

}  // namespace geodesic
