#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/core/domain.h"
#include "engine/core/factoring.h"
#include "engine/core/outcome.h"
#include "engine/core/state.h"
#include "engine/heuristic/heuristic.h"
#include "engine/symmetry/relabelling.h"

namespace geodesic {

class MoveSelector;
class Ranking;
class Runtime;
class SearchTree;

// A heuristic that a problem can build, by the name that users choose it with.
struct HeuristicOffer {
  std::string name;
  std::function<std::shared_ptr<const Heuristic>(Runtime&)> build;

  // Optional, for puzzles whose paths seldom meet again: the moves and this heuristic compiled
  // together for IDA* (see InlinedTree), which then keeps no table of duplicates.
  std::function<std::unique_ptr<SearchTree>(Runtime&)> build_tree = nullptr;

  // Optional, for puzzles with many moves: lets best-first search make children only as needed.
  std::function<std::unique_ptr<MoveSelector>(Runtime&)> build_selector = nullptr;

  // About the nanoseconds that building takes, leaving out what it reports to Runtime::spend().
  std::uint64_t build_effort = 0;
};

// Gives generators of relabellings that preserve the moves and map each fixed state to itself.
using SymmetryFinder =
    std::function<std::vector<Relabelling>(std::span<const State> fixed, Runtime&)>;

using StateVisitor = std::function<bool(StateView)>;  // returns whether to go on
using StateLister = std::function<void(const StateVisitor&, Runtime&)>;

// A space whose components are all the same but for names, and whose moves can be undone.
struct LikeComponents {
  Integer states;  // in all of them

  // Every state is one of these but for names. The start reaches them all.
  std::vector<State> typical;
};

// All that the engine knows of a puzzle: a domain, a start, a goal, and optional help.
struct Problem {
  std::shared_ptr<const Domain> domain;
  State start;

  // The one goal state or, where there are several, a test for them. Set exactly one.
  std::optional<State> goal = std::nullopt;
  std::function<bool(StateView)> is_goal = nullptr;

  // Cheapest first.
  std::vector<HeuristicOffer> heuristics = {};

  // A proof without search that the goal cannot be reached, if one is found: a sentence's clause,
  // such as "the start and the goal differ in parity".
  std::function<std::optional<std::string>(Runtime&)> why_unsolvable = nullptr;

  SymmetryFinder symmetries = nullptr;

  // The factored description: the domain's moves as rules over the variables of its layout.
  std::function<std::vector<Rule>()> rules = nullptr;

  // For the symbolic method, in place of `rules`, where other variables serve better. It gives
  // nothing if the description would be too large.
  std::function<std::optional<Factoring>(Runtime&)> factoring = nullptr;

  // Numbers the states that the start reaches, which are then state_bound() many. The goal is
  // among them, unless why_unsolvable finds a proof.
  std::function<std::shared_ptr<const Ranking>()> ranking = nullptr;

  // Like why_unsolvable, but it may take long: it runs beside the searches, and calls spend().
  std::function<std::optional<std::string>(Runtime&)> seek_proof = nullptr;

  // For questions about the whole space, such as its diameter, one of these: every legal state
  // once, whether the start reaches it or not; or the few that stand for all.
  StateLister list_states = nullptr;
  std::function<LikeComponents()> like_components = nullptr;

  // Beside is_goal, either or both. A goal is a state that passes all these tests of the layout's
  // variables, for the methods that use rules; and a list of the goals lets a search begin at them.
  std::optional<std::vector<Rule::Test>> goal_tests = std::nullopt;
  StateLister list_goals = nullptr;

  bool reaches_goal_at(StateView state) const {
    return goal ? same_state(state, *goal) : is_goal(state);
  }
};

}  // namespace geodesic
