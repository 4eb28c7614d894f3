#pragma once

#include "engine/core/outcome.h"
#include "engine/problem/problem.h"
#include "engine/problem/request.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

// IDA* with the heuristic that was asked for. Under "auto" the second best gets a short trial, so
// that an easy instance does not wait for the best one to be built.
void idastar(const Problem& problem, const Request& request, Runtime& runtime, Outcome& outcome);

}  // namespace geodesic
