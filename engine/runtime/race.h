#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "engine/runtime/runtime.h"

// Runs several attempts at one question under one budget of threads, memory and time.
//
// The winner is not the first to finish by the clock but the one that spent the least effort
// (Runtime::spend), so it is the same on any number of threads. The lane that has spent least runs
// next, and a lane is stopped once it has spent more than one that has finished. Memory is shared
// equally among the lanes that are left. Where that decides the winner, timing can too.

namespace geodesic {

struct Lane {
  // Returns whether it has settled the question. It must catch the limits that it meets.
  std::function<bool(Runtime&)> run;

  // Effort that it is charged before it begins, so that it costs easy questions nothing.
  std::uint64_t handicap = 0;

  // It runs on all the threads, or else on one.
  bool is_parallel = false;
};

// The index of the winner, if any lane settled the question.
std::optional<std::size_t> race(const std::vector<Lane>& lanes, Runtime& runtime);

}  // namespace geodesic
