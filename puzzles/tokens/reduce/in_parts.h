#pragma once

#include <absl/functional/function_ref.h>

#include <vector>

#include "engine/core/layout.h"
#include "puzzles/puzzle.h"
#include "puzzles/tokens/tokens.h"

namespace geodesic {

// Searches one part as it stands. The solution keeps alive whatever its moves need but the runtime.
using PartSolver = absl::FunctionRef<Solution(const Tokens&, const Request&, Runtime&)>;

// Solves the parts of a Reduction in their order, and adds up the results. Gives no Outcome::path.
Solution solve_in_parts(const std::vector<Tokens>& parts, PartSolver solve_part,
                        const Request& request, Runtime& runtime);

// The states that the moves pass through. `tokens` and `layout` must outlive the path.
Path path_of(MoveStream moves, const Tokens& tokens, const Layout& layout);

}  // namespace geodesic
