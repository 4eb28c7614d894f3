#pragma once

#include <vector>

#include "engine/model/rule.h"
#include "puzzles/families/tokens/model/domain.h"

namespace geodesic {

// Whether rules say how many tokens a token must land beside. That takes many of them.
enum class Touching { told, left_out };

struct RuleCount {
  double rules = 0, mentions = 0;  // at most
};

// The moves as rules, but for the free way that a slide on a lattice needs. Reversed, they lead
// from a state to exactly the states before it.
std::vector<Rule> rules_of(const TokensDomain& domain, Touching touching);
RuleCount count_rules(const TokensDomain& domain, Touching touching);

// Whether the rules tell all, and are few enough for the engine.
bool has_rules(const TokensDomain& domain);

}  // namespace geodesic
