#pragma once

#include <absl/functional/function_ref.h>

#include <memory>
#include <utility>
#include <vector>

#include "engine/model/problem.h"
#include "puzzles/families/tokens/model/domain.h"

namespace geodesic {

// Tokens that a goal state must have.
using GoalPattern = std::vector<std::pair<Vertex, Colour>>;

GoalPattern pattern_of(const std::vector<Colour>& position);

// The goal as it is written or, if it may be anywhere, each translate that fits the lattice.
void for_each_goal_pattern(const Tokens& tokens, absl::FunctionRef<bool(const GoalPattern&)> visit);

// Sets what the problem says of its goal or goals, and its list of states, as far as they hold.
void add_goals(const std::shared_ptr<const TokensDomain>& domain, Problem& problem);

}  // namespace geodesic
