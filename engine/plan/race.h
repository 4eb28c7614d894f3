#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "engine/runtime/runtime.h"

// Runs several attempts at one question under one budget of threads, memory and time.
//
// A lane's score is the effort that it has spent (Runtime::spend), times a penalty for how much
// more it expects to need (Runtime::expect). The lanes with the least scores run, so those that are
// far from their end get little. The winner is the lane that ends with the least score, not the
// first by the clock, so it does not depend on timing. Where memory decides, timing can too.

namespace geodesic {

struct Lane {
  // Returns whether it has settled the question. It must catch the limits that it meets.
  std::function<bool(Runtime&)> run;

  // The score with which it begins, so that it costs easy questions nothing.
  std::uint64_t handicap = 0;

  // It can use the threads that the other lanes leave.
  bool is_parallel = false;

  // A further penalty, for a lane that seldom wins.
  double odds = 1;
  // The effort that a rival is known to need. A lane that expects several times as much gives back
  // its memory, as if that had run out.
  double effort_to_beat = INFINITY;

  double most_effort = INFINITY;  // past which it stops, as at a time limit
};

// The index of the winner, if any lane settled the question.
std::optional<std::size_t> race(const std::vector<Lane>& lanes, Runtime& runtime);

}  // namespace geodesic
