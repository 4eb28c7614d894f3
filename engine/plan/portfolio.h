#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "engine/model/outcome.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

// One way to answer. It keeps its outcome true as it goes, and may throw LimitReached or give up.
struct Attempt {
  std::string method;
  std::function<void(Runtime&, Outcome&)> run;

  // As for a Lane.
  std::uint64_t handicap = 0;
  bool is_parallel = false;
  double odds = 1;
  double effort_to_beat = INFINITY;
  double most_effort = INFINITY;
};

// Whether no other attempt could improve on it.
bool is_final(const Outcome& outcome);

// The best of what several attempts proved: the highest lower bound, the most layers, and a
// solution if one was found. Without a solution, it names no method.
Outcome best_of(std::vector<Outcome> outcomes, const Runtime& runtime);

// A limit becomes part of the outcome.
Outcome run_attempt(const Attempt& attempt, Runtime& runtime);

// Races the attempts, and returns the winner's outcome or, if none wins, the best_of() them all.
Outcome run_portfolio(const std::vector<Attempt>& attempts, Runtime& runtime);

}  // namespace geodesic
