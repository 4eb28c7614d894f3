#include "engine/search/symbolic.h"

#include <algorithm>
#include <memory>

#include "engine/problem/factored.h"
#include "engine/symbolic/census.h"
#include "engine/symbolic/downhill.h"
#include "engine/symbolic/nearest.h"
#include "engine/symbolic/variable_order.h"

namespace geodesic {
namespace {

// The goal, or the nearest of several. Nothing if it is out of reach.
std::optional<Valuation> goal_of(const Problem& problem, const Factoring& factoring,
                                 const VariableOrder& order, Runtime& runtime, Cost& cost) {
  if (problem.goal) return factoring.encode(*problem.goal);
  Reservation memory(runtime.memory());
  const DistanceDiagram from_start =
      find_distances(factoring, order, factoring.encode(problem.start).value(), Direction::forward,
                     runtime, cost, memory);
  return nearest_allowed(from_start, goal_values(problem, factoring).value(), runtime);
}

Path path_down(DistanceDiagram to_goal, Factoring factoring, Valuation start, Runtime& runtime) {
  const auto held = std::make_shared<const std::pair<DistanceDiagram, Factoring>>(
      std::move(to_goal), std::move(factoring));
  return [held, start = std::move(start), &runtime](const auto& visit) {
    walk_downhill(held->first, held->second.rules, start, [&](const Valuation& values) {
      runtime.poll();
      visit(held->second.decode(values));
    });
  };
}

}  // namespace

std::vector<Attempt> in_both_orders(const Problem& problem, const Request& request,
                                    const SymbolicSearch& search) {
  std::vector<Attempt> attempts;
  for (const bool reverse : {false, true}) {
    const auto run = [&problem, request, search, reverse](Runtime& runtime, Outcome& outcome) {
      Reservation memory(runtime.memory());
      std::optional<Factoring> factoring = factoring_for(problem, request, runtime, memory);
      if (!factoring) return;
      VariableOrder order = choose_order(*factoring, runtime);
      if (reverse) std::ranges::reverse(order);
      search(std::move(*factoring), order, runtime, outcome);
    };
    attempts.push_back({std::string(name_of(Method::symbolic)), run});
  }
  return attempts;
}

// Rules run backwards also reach valuations that are not states, which would swell the diagram.
DistanceDiagram distances_to(const Valuation& goal, const Problem& problem,
                             const Factoring& factoring, const VariableOrder& order,
                             Runtime& runtime, Cost& cost, Reservation& memory) {
  const Direction direction =
      problem.domain->reversible() ? Direction::forward : Direction::backward;
  return find_distances(factoring, order, goal, direction, runtime, cost, memory);
}

// Distances to the goal, rather than from the start, let the path be told in order as it is found.
std::vector<Attempt> symbolic_solvers(const Problem& problem, const Request& request) {
  const auto solve = [&](Factoring factoring, const VariableOrder& order, Runtime& runtime,
                         Outcome& outcome) {
    const Valuation start = factoring.encode(problem.start).value();
    const std::optional<Valuation> goal = goal_of(problem, factoring, order, runtime, outcome.cost);
    Reservation memory(runtime.memory());
    DistanceDiagram to_goal;
    std::optional<Integer> length;
    if (goal) {
      to_goal = distances_to(*goal, problem, factoring, order, runtime, outcome.cost, memory);
      length = to_goal.distance_of(start);
    }
    if (!length) {
      outcome.set_unsolvable(
          "the start is not in the decision diagram of the states that can reach the goal");
      return;
    }
    outcome.lower_bound = *length;
    if (runtime.max_depth() && *length > *runtime.max_depth()) throw LimitReached(Limit::depth);
    outcome.set_shortest(*length);
    if (!request.path) return;
    outcome.path = path_down(std::move(to_goal), std::move(factoring), start, runtime.whole());
  };
  return in_both_orders(problem, request, solve);
}

std::vector<Attempt> symbolic_explorers(const Problem& problem, const Request& request) {
  const auto explore = [&](const Factoring& factoring, const VariableOrder& order, Runtime& runtime,
                           Outcome& outcome) {
    outcome.layers = {1};
    outcome.states = 1;
    Reservation memory(runtime.memory());
    const DistanceDiagram from_start =
        find_distances(factoring, order, factoring.encode(problem.start).value(),
                       Direction::forward, runtime, outcome.cost, memory);
    take_census(from_start, factoring, request.most_farthest, runtime, outcome);
  };
  return in_both_orders(problem, request, explore);
}

}  // namespace geodesic
