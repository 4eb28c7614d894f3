#pragma once

#include <vector>

#include "engine/model/problem.h"

namespace geodesic {

// All that the engine needs, from a layout and rules alone. It makes the domain and the pattern
// databases, so every method can serve. Throws InputError if anything does not fit the layout.
Problem problem_from_rules(const Layout& layout, std::vector<Rule> rules, const Valuation& start,
                           const Valuation& goal);

// The same, where every state that passes the tests is a goal.
Problem problem_from_rules(const Layout& layout, std::vector<Rule> rules, const Valuation& start,
                           const std::vector<Rule::Test>& goal);

}  // namespace geodesic
