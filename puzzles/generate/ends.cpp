#include "puzzles/generate/ends.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <utility>

#include "engine/analysis/diameter.h"
#include "engine/model/errors.h"
#include "engine/model/outcome.h"
#include "engine/plan/planner.h"
#include "engine/runtime/rng.h"
#include "puzzles/generate/spec/spec.h"

namespace geodesic {
namespace {

constexpr std::size_t kMostListedWords = 1 << 22;
constexpr double kMostExploredStates = 1e11;
constexpr int kLongestWalk = 1000;
constexpr int kFirstWalks = 4;
constexpr int kWalksToLength = 16;
constexpr int kLongestReplay = 10'000'000;

struct Enough {};  // ends the search

// Tries ever harder ends. It walks away from the goal at random, jumps to the farthest state where
// the space can be explored, and settles the matter where the space can be listed.
class EndsSearch {
 public:
  EndsSearch(const Puzzle& puzzle, const Pose& pose, const Spec& spec, Runtime& runtime)
      : problem_(puzzle.problem()), pose_(pose), spec_(spec), runtime_(runtime), rng_(spec.seed) {
    best_.start = best_.goal = problem_.goal.value_or(problem_.start);
  }

  std::optional<Ends> run() {
    try {
      try {
        search();
      } catch (const Enough&) {
      }
      if (spec_.moves && best_.moves > *spec_.moves) shorten();
    } catch (const LimitReached&) {
      if (!is_met()) throw;
    }
    if (best_.hardest) best_.steps = steps_ + 1;  // the proof ends before the steps do
    if (best_.hardest && best_.moves == 0) throw InputError("no move can be made on this board");
    if (best_.hardest && spec_.moves > best_.moves) {
      throw InputError(absl::StrCat("no two states of this board are ", digits_of(*spec_.moves),
                                    " moves apart; the most is ", digits_of(best_.moves)));
    }
    return is_met() ? std::optional(best_) : std::nullopt;
  }

 private:
  bool is_met() const { return spec_.moves ? best_.moves == *spec_.moves : best_.moves > 0; }

  // Walks come first: each seed then gives a different puzzle, and on a large board the config's
  // own ends may be too hard to solve.
  int first_walks(bool is_small) const {
    if (spec_.moves) return *spec_.moves <= kLongestWalk ? kWalksToLength : 0;
    return is_small ? 0 : kFirstWalks;
  }

  void search() {
    const bool is_small = problem_.domain->state_bound() <= kMostExploredStates;
    for (int walk = first_walks(is_small); walk > 0; --walk) walk_on();
    if (problem_.goal) try_ends(problem_.start, *problem_.goal);
    if (problem_.like_components && is_small) {
      for (const State& goal : problem_.like_components().typical) try_farthest_from(goal);
      best_.hardest = true;
      return;
    }
    // Walks gain nothing on a long solution, whose space is often easy for the symbolic method.
    if (is_small || best_.moves > kLongestWalk) {
      for (Integer before = -1; before < best_.moves;) {
        before = best_.moves;
        try_farthest_from(best_.start);
      }
    }
    if (problem_.list_states) try_all();
    while (!best_.hardest) walk_on();
  }

  void offer(State start, State goal, const Integer& moves, std::uint64_t searches = 1) {
    steps_ += searches;
    if (moves > best_.moves) best_ = {std::move(start), std::move(goal), moves, steps_};
    runtime_.progress(saturated<std::uint64_t>(best_.moves), steps_);
    if (spec_.moves && best_.moves >= *spec_.moves) throw Enough();
    if (spec_.steps && steps_ >= *spec_.steps) throw Enough();
  }

  void try_ends(const State& start, const State& goal) {
    const Outcome outcome = pose_(start, goal)->solve({.path = false}, runtime_).outcome;
    if (outcome.limit) throw LimitReached(*outcome.limit);
    offer(start, goal, outcome.optimal ? outcome.length : 0);
  }

  void try_farthest_from(State origin) {
    const Outcome outcome = explore(pose_(origin, origin)->problem(), {}, runtime_);
    if (outcome.limit) throw LimitReached(*outcome.limit);
    State far = outcome.farthest.at(rng_.below(outcome.farthest.size()));
    if (problem_.domain->reversible()) std::swap(origin, far);  // the tidier state is the goal
    offer(std::move(origin), std::move(far), outcome.radius);
  }

  void try_all() {
    const auto graph =
        WholeGraph::of(problem_, kMostListedWords / problem_.domain->words(), runtime_);
    if (!graph) return;
    const Symmetry symmetry = symmetry_of_whole(problem_, runtime_);
    const std::uint64_t steps_before = steps_;
    best_.hardest = find_diameter(
        *graph, Components(*graph, runtime_), symmetry, runtime_, [&](const DiameterSoFar& so_far) {
          const FarPair& pair = so_far.farthest;
          offer(pair.start, pair.goal, pair.distance, steps_before + so_far.searches - steps_);
          return true;
        });
  }

  void walk_on() {
    const Integer missing = spec_.moves ? *spec_.moves - best_.moves : 8;
    const int stride = std::min<Integer>(missing, kLongestWalk).convert_to<int>();
    State state = best_.start;
    State last = state;
    for (int left = stride + rng_.below(stride / 2 + 8); left > 0; --left) {
      last = std::exchange(state, step_back(state, last));
    }
    try_ends(state, best_.goal);
  }

  // Any state that leads to `state`; `last` only if there is no other.
  State step_back(const State& state, const State& last) {
    State chosen = state;
    std::uint32_t seen = 0;
    Children children(state.size(), [&](StateBatch states) {
      runtime_.poll();
      for_each_state(states, state.size(), [&](StateView child) {
        if (same_state(child, last) ? seen == 0 : rng_.below(++seen) == 0) chosen = to_state(child);
      });
    });
    problem_.domain->expand(state, Direction::backward, children);
    children.flush();
    return chosen;
  }

  // Any part of a shortest path is one too. It keeps the goal, if the path is short enough to
  // follow.
  void shorten() {
    const std::unique_ptr<Puzzle> puzzle = pose_(best_.start, best_.goal);
    const Problem problem = puzzle->problem();
    Outcome outcome = puzzle->solve({}, runtime_).outcome;
    if (!outcome.limit && !outcome.path) outcome = solve(problem, {}, runtime_);
    if (outcome.limit) throw LimitReached(*outcome.limit);
    const bool keeps_goal = best_.moves <= kLongestReplay || 2 * *spec_.moves > best_.moves;
    Integer left = keeps_goal ? best_.moves - *spec_.moves : *spec_.moves;
    try {
      outcome.path([&](StateView state) {
        runtime_.poll();
        if (left-- > 0) return;
        (keeps_goal ? best_.start : best_.goal) = to_state(state);
        throw Enough();
      });
    } catch (const Enough&) {
      best_.moves = *spec_.moves;
    }
  }

  const Problem problem_;
  const Pose& pose_;
  const Spec& spec_;
  Runtime& runtime_;
  Rng rng_;
  Ends best_;
  std::uint64_t steps_ = 0;
};

}  // namespace

std::optional<Ends> choose_ends(const Puzzle& puzzle, const Pose& pose, const Spec& spec,
                                Runtime& runtime) {
  return EndsSearch(puzzle, pose, spec, runtime).run();
}

}  // namespace geodesic
