#include "puzzles/generate/grade.h"

#include <absl/container/flat_hash_map.h>
#include <absl/hash/hash.h>
#include <absl/strings/str_cat.h>

#include <algorithm>

#include "engine/model/errors.h"
#include "engine/runtime/rng.h"

namespace geodesic {
namespace {

constexpr std::size_t kMostGradedStates = 1 << 17;
constexpr std::size_t kMostGradedWords = 8;

// States in the order of their distance from some origins.
class DistanceOrder {
 public:
  struct Node {
    State state;
    std::uint64_t depth;
    std::uint64_t moves = 0;  // the sum of their hashes, on a shortest way here
    bool is_unique = true;    // every such way has that sum
  };

  void add_origin(StateView state) { number_of(to_state(state), 0); }

  // Adds the node's neighbours, and returns those that are no nearer than it is.
  std::vector<std::size_t> expand(std::size_t parent, const Domain& domain, Direction direction) {
    std::vector<std::size_t> onward;
    for (const State& state : domain.neighbours(nodes[parent].state, direction)) {
      const std::size_t child = number_of(state, nodes[parent].depth + 1);
      if (nodes[child].depth >= nodes[parent].depth) onward.push_back(child);
    }
    return onward;
  }

  // Takes note of a shortest way to `child` by way of `parent`.
  void join(std::size_t parent, std::size_t child, const Move& move) {
    const std::uint64_t moves =
        nodes[parent].moves + absl::HashOf(move.from, move.to, move.piece, move.name);
    Node& node = nodes[child];
    node.is_unique &= nodes[parent].is_unique && (node.moves == 0 || node.moves == moves);
    node.moves = moves;
  }

  std::vector<Node> nodes;

 private:
  std::size_t number_of(const State& state, std::uint64_t depth) {
    const auto [entry, is_new] = numbers_.try_emplace(state, nodes.size());
    if (is_new) nodes.push_back({state, depth});
    return entry->second;
  }

  absl::flat_hash_map<State, std::size_t> numbers_;
};

std::size_t differences(const Layout& layout, StateView state, StateView goal) {
  std::size_t count = 0;
  for (std::uint32_t variable = 0; variable < layout.variables(); ++variable)
    count += layout.get(state, variable) != layout.get(goal, variable) ? 1 : 0;
  return count;
}

}  // namespace

std::optional<Grade> grade(const Puzzle& puzzle) {
  const Problem problem = puzzle.problem_with_every_goal();
  const Domain& domain = *problem.domain;
  if (domain.words() > kMostGradedWords) return std::nullopt;
  DistanceOrder order;
  const auto& nodes = order.nodes;
  order.add_origin(problem.start);
  std::vector<std::vector<std::size_t>> onward;
  std::uint64_t length = problem.reaches_goal_at(problem.start) ? 0 : UINT64_MAX;
  for (std::size_t at = 0; at < nodes.size() && nodes[at].depth < length; ++at) {
    if (nodes.size() > kMostGradedStates) return std::nullopt;
    for (const std::size_t child :
         onward.emplace_back(order.expand(at, domain, Direction::forward))) {
      if (problem.reaches_goal_at(nodes[child].state)) length = nodes[child].depth;
    }
  }
  if (length == UINT64_MAX) return std::nullopt;

  // From the goal backwards: the fewest of each measure on the rest of a shortest solution.
  struct Rest {
    std::uint64_t choices, moves_away;
  };
  std::vector<std::optional<Rest>> rests(nodes.size());
  Grade result;
  for (std::size_t at = nodes.size(); at-- > 0;) {
    const State& state = nodes[at].state;
    if (at >= onward.size()) {
      if (problem.reaches_goal_at(state)) rests[at] = Rest{0, 0};
      continue;
    }
    bool goes_on = false, can_stray = false;
    for (const std::size_t child : onward[at]) {
      const bool is_farther = nodes[child].depth > nodes[at].depth;
      goes_on |= is_farther;
      can_stray |= !is_farther || !rests[child];
      if (!is_farther || !rests[child]) continue;
      Rest rest = *rests[child];
      if (problem.goal && differences(domain.layout(), nodes[child].state, *problem.goal) >
                              differences(domain.layout(), state, *problem.goal))
        ++rest.moves_away;
      const Rest other = rests[at].value_or(rest);
      rests[at] =
          Rest{std::min(rest.choices, other.choices), std::min(rest.moves_away, other.moves_away)};
    }
    if (rests[at] && can_stray) ++rests[at]->choices;
    if (!goes_on) ++result.dead_ends;
  }
  result.choices = rests[0]->choices;
  if (problem.goal) result.moves_away = rests[0]->moves_away;

  std::optional<std::uint64_t> moves;
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    if (!rests[at]) continue;
    if (at >= onward.size()) {
      result.is_unique &= nodes[at].is_unique && moves.value_or(nodes[at].moves) == nodes[at].moves;
      moves = nodes[at].moves;
      continue;
    }
    for (const std::size_t child : onward[at]) {
      if (rests[child] && nodes[child].depth > nodes[at].depth)
        order.join(at, child, puzzle.move_between(nodes[at].state, nodes[child].state));
    }
  }
  return result;
}

std::optional<Ends> choose_unique_start(const Puzzle& puzzle, const Spec& spec, Runtime& runtime) {
  const Problem problem = puzzle.problem_with_every_goal();
  if (!problem.goal && !problem.list_goals)
    throw InputError("--unique needs a puzzle whose goals can be listed");
  DistanceOrder order;
  const auto& nodes = order.nodes;
  Reservation memory(runtime.memory());
  const auto poll = [&] {
    runtime.poll();
    memory.resize(nodes.size() * (250 + 2 * sizeof(Word) * problem.start.size()));
  };
  Ends ends;
  if (problem.goal) ends.goal = *problem.goal;
  bool is_farthest = false;
  limit_met_by([&] {
    if (problem.goal) order.add_origin(*problem.goal);
    if (!problem.goal)
      problem.list_goals([&](StateView goal) { return poll(), order.add_origin(goal), true; },
                         runtime);
    for (std::size_t at = 0; ends.moves != spec.moves && ends.steps != spec.steps;) {
      for (const std::size_t end = nodes.size(); at < end; ++at) {
        poll();
        for (const std::size_t child : order.expand(at, *problem.domain, Direction::backward)) {
          if (nodes[child].depth > nodes[at].depth)
            order.join(at, child, puzzle.move_between(nodes[child].state, nodes[at].state));
        }
      }
      // Beyond a layer without one, no solution is unique.
      std::vector<State> starts;
      for (const DistanceOrder::Node& node : std::span(nodes).subspan(at)) {
        if (node.is_unique) starts.push_back(node.state);
      }
      is_farthest = starts.empty();
      if (is_farthest) break;
      std::ranges::sort(starts, state_less);
      ends.start = starts[Rng(spec.seed).next() % starts.size()];
      ends.moves = ++ends.steps;
      runtime.progress(ends.steps, at);
    }
  });
  if (ends.moves >= spec.fewest_moves.value_or(spec.moves.value_or(1))) return ends;
  if (!is_farthest) return std::nullopt;
  throw InputError(
      absl::StrCat("no unique solution to this goal has more moves than ", digits_of(ends.moves)));
}

}  // namespace geodesic
