#pragma once

#include <absl/functional/function_ref.h>

#include "engine/model/outcome.h"
#include "engine/model/problem.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

// Solves a problem that lists its goals by a search that needs a single one. That search is given a
// problem in which one goal stands for all: the moves into any of them lead to it.
void solve_with_merged_goals(const Problem& problem, Runtime& runtime, Outcome& outcome,
                             absl::FunctionRef<void(const Problem&)> search);

}  // namespace geodesic
