#pragma once

#include <absl/functional/function_ref.h>

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "engine/model/problem.h"
#include "engine/model/rule.h"
#include "engine/runtime/runtime.h"
#include "puzzles/families/tokens/model/domain.h"
#include "puzzles/families/tokens/model/tokens.h"
#include "puzzles/graph/graph.h"

namespace geodesic {

// Tokens that a goal state must have.
using GoalPattern = std::vector<std::pair<Vertex, Colour>>;

GoalPattern pattern_of(const std::vector<Colour>& position);

// The goal as it is written or, if it may be anywhere, each translate that fits the lattice.
void for_each_goal_pattern(const Tokens& tokens, absl::FunctionRef<bool(const GoalPattern&)> visit);

// Sets what the problem says of its goal or goals, and its list of states, as far as they hold.
void add_goals(const std::shared_ptr<const TokensDomain>& domain, Problem& problem);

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

// A variable for each token if each is confined to a clique, or else one for each vertex. Nothing
// if that would pass the limits of a Factoring. The rules must be the plain ones.
std::optional<Factoring> factoring_of(const TokensDomain& domain, Runtime& runtime);

// The automorphisms that keep each edge's kind and direction, and any partial goal.
SymmetryFinder graph_symmetries(std::shared_ptr<const TokensDomain> domain);

using Cliques = std::vector<std::vector<Vertex>>;

// Cliques that cover the vertices which are not `taken`.
Cliques greedy_cliques(const Graph& graph, std::vector<bool> taken);

// Visits the independent sets of one size among the vertices of `cliques`, until told to stop.
void for_each_independent_set(const Graph& graph, const Cliques& cliques, std::size_t size,
                              ListShare& share, Runtime& runtime,
                              absl::FunctionRef<bool(const std::vector<Vertex>&)> visit);

// A partition of all the vertices into as many cliques as there are tokens, if a search of about
// linear time finds one. A clique has room for one token, so each keeps its own for ever, and every
// jump is a slide. The cliques are in the order of the start's tokens, each in increasing order.
std::optional<std::vector<std::vector<Vertex>>> token_cliques(const Tokens& tokens);

}  // namespace geodesic
