#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "engine/core/outcome.h"
#include "engine/problem/problem.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

// Given a child of a state on a shortest path, and its depth: whether it lies on one too.
using Compass = std::function<bool(StateView child, std::uint64_t depth)>;

// By searching from both ends until the depths add up to `length`, that of a shortest path. A
// heuristic of the problem prunes the search from the start.
Compass searched_compass(const Problem& problem, std::uint64_t length, Runtime& runtime,
                         Cost& cost);

}  // namespace geodesic
