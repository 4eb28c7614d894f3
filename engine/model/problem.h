#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/model/domain.h"
#include "engine/model/heuristic.h"
#include "engine/model/outcome.h"
#include "engine/model/relabelling.h"
#include "engine/model/request.h"
#include "engine/model/rule.h"
#include "engine/model/state.h"

namespace geodesic {

struct Optimizer;
struct SweepOffer;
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

  // The identities of its pattern tables, if a cache may hold them, and their size.
  std::vector<std::string> tables = {};
  std::size_t bytes = 0;
  bool is_likely_needed = false;  // for this start; only a dry run asks
};

// Gives generators of relabellings that preserve the moves and map each fixed state to itself.
using SymmetryFinder =
    std::function<std::vector<Relabelling>(std::span<const State> fixed, Runtime&)>;

using StateVisitor = std::function<bool(StateView)>;  // returns whether to go on
using StateLister = std::function<void(const StateVisitor&, Runtime&)>;

// One of several listings that make the whole between them, and can run side by side.
struct ListShare {
  // For each in turn of the branches near the root.
  bool takes_next() { return branches++ % shares == share; }

  std::size_t share = 0, shares = 1, branches = 0;
};

// A space whose components are all the same but for names, and whose moves can be undone.
struct LikeComponents {
  Integer states;  // in all of them

  // Every state is one of these but for names. The start reaches them all.
  std::vector<State> typical;
};

// The shortest solutions, as a theorem gives them.
struct ClosedForm {
  std::string name;    // stands for the method in the outcome
  std::string reason;  // why no search is needed
  Integer length;
  std::vector<Path> paths = {};  // all that are shortest
};

struct Problem;

// Smaller problems whose shortest solutions, one after another, make a shortest one of the whole.
struct Reduction {
  struct Part {
    std::function<Problem()> problem;
    std::vector<std::uint32_t> variables, values;  // what each of its own is in the whole
    std::size_t least_moves = 0;
  };

  std::optional<std::string> proof;  // that there is no solution, in place of the parts
  std::string summary;
  std::vector<Part> parts;  // the largest last
};

// What a family knows of the way between two states. An optional is empty where it does not apply.
struct Facts {
  template <class Fact>
  using OfEnds = std::function<Fact(StateView start, StateView goal, Runtime&)>;

  const Domain* domain = nullptr;
  OfEnds<std::optional<ClosedForm>> closed_form = nullptr;
  OfEnds<std::optional<Reduction>> reduce = nullptr;
  // Like `reduce`, but the shortest solutions are exactly the interleavings of those of the parts.
  OfEnds<std::optional<Reduction>> independent_parts = nullptr;
  OfEnds<Optimizer> optimizer = nullptr;
  OfEnds<std::shared_ptr<const SweepOffer>> bitmap = nullptr;

  std::function<StateLister(ListShare)> list_share = nullptr;  // of `list_states`
  // The same puzzle with only its last so many variables. A dry run extrapolates from such.
  std::function<Problem(std::size_t variables)> smaller = nullptr;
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

  Facts known = {};  // read them through facts()

  // The domain is a window on an endless space, so a search must be guided from the start.
  bool is_open_ended = false;
  // If there are no `rules`, what to tell a user who asks for a method that needs them.
  std::string why_no_rules = "needs a puzzle's moves as rules, and this one has none or too many";
  // Pieces hinder each other so much that estimates are far too low, and the start reaches few of
  // the states.
  bool is_crowded = false;

  // None, if a caller has replaced the domain that they are about.
  const Facts& facts() const {
    static const Facts none;
    return goal && known.domain == domain.get() ? known : none;
  }

  bool has_factored_goal() const { return goal || (goal_tests && rules); }

  bool reaches_goal_at(StateView state) const {
    return goal ? same_state(state, *goal) : is_goal(state);
  }
};

// A slip in a problem that comes from outside must be an InputError, never an "unsolvable".

void check_start(const Problem& problem);
void check_goal(const Problem& problem);

// What the problem's `symmetries` gives, if it has any.
std::vector<Relabelling> checked_symmetries(const Problem& problem, std::span<const State> fixed,
                                            Runtime& runtime);

// The offer that the request names, or else the best; null if there is none. Throws InputError for
// an unknown name.
const HeuristicOffer* choose_heuristic(const Problem& problem, const Request& request);

}  // namespace geodesic
