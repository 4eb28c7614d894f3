#pragma once

#include "engine/core/outcome.h"
#include "engine/runtime/runtime.h"
#include "engine/search/problem.h"
#include "engine/search/request.h"

namespace geodesic {

// IDA* with the heuristic that was asked for. Under "auto" the second best gets a short trial, so
// that an easy instance does not wait for the best one to be built.
void guided_search(const Problem& problem, const Request& request, Runtime& runtime,
                   Outcome& outcome);

}  // namespace geodesic
