#include "engine/factored/symbolic/symbolic.h"

#include <algorithm>
#include <memory>

#include "engine/factored/factoring.h"
#include "engine/factored/symbolic/distance_diagram.h"

namespace geodesic {
namespace {

// The goal, or the nearest of several. Nothing if it is out of reach.
std::optional<Valuation> goal_of(const Problem& problem, const Factored& factored, Runtime& runtime,
                                 Cost& cost) {
  if (problem.goal) return factored.factoring.encode(*problem.goal);
  Reservation memory(runtime.memory());
  return nearest_allowed(factored.from_start(problem, runtime, cost, memory),
                         goal_values(problem, factored.factoring).value(), runtime);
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

// Saturation makes its own forecast. What comes before and after it is bounded by its input.
auto expect_little_else(Runtime& runtime) {
  return runtime.expect([&runtime] { return 1.5 * runtime.effort(); });
}

}  // namespace

std::optional<Factored> Factored::of(const Problem& problem, const Request& request, Order order,
                                     Runtime& runtime) {
  Reservation memory(runtime.memory());
  std::optional<Factoring> factoring = factoring_for(
      problem, request.method == Method::symbolic ? "symbolic" : nullptr, runtime, memory);
  if (!factoring) return std::nullopt;
  VariableOrder variables = choose_order(*factoring, runtime);
  if (order == Order::reversed) std::ranges::reverse(variables);
  return Factored{std::move(*factoring), std::move(variables), std::move(memory)};
}

DistanceDiagram Factored::from_start(const Problem& problem, Runtime& runtime, Cost& cost,
                                     Reservation& held) const {
  return find_distances(factoring, order, factoring.encode(problem.start).value(),
                        Direction::forward, runtime, cost, held);
}

// Rules run backwards also reach valuations that are not states, which would swell the diagram.
DistanceDiagram Factored::to_goal(const Valuation& goal, const Problem& problem, Runtime& runtime,
                                  Cost& cost, Reservation& held) const {
  const Direction direction =
      problem.domain->reversible() ? Direction::forward : Direction::backward;
  return find_distances(factoring, order, goal, direction, runtime, cost, held);
}

// Distances to the goal, rather than from the start, let the path be told in order as it is found.
void symbolic_solve(const Problem& problem, const Request& request, Order order, Runtime& runtime,
                    Outcome& outcome) {
  const auto forecast = expect_little_else(runtime);
  std::optional<Factored> factored = Factored::of(problem, request, order, runtime);
  if (!factored) return;
  const Valuation start = factored->factoring.encode(problem.start).value();
  Reservation memory(runtime.memory());
  DistanceDiagram to_goal;
  std::optional<Integer> length;
  if (const std::optional<Valuation> goal = goal_of(problem, *factored, runtime, outcome.cost)) {
    to_goal = factored->to_goal(*goal, problem, runtime, outcome.cost, memory);
    length = to_goal.distance_of(start);
  }
  if (!length) {
    return outcome.set_unsolvable(
        "the start is not in the decision diagram of the states that can reach the goal");
  }
  outcome.lower_bound = *length;
  if (runtime.max_depth() && *length > *runtime.max_depth()) throw LimitReached(Limit::depth);
  outcome.set_shortest(*length);
  if (!request.path) return;
  outcome.path =
      path_down(std::move(to_goal), std::move(factored->factoring), start, runtime.whole());
}

void symbolic_explore(const Problem& problem, const Request& request, Order order, Runtime& runtime,
                      Outcome& outcome) {
  const auto forecast = expect_little_else(runtime);
  const std::optional<Factored> factored = Factored::of(problem, request, order, runtime);
  if (!factored) return;
  outcome.layers = {1};
  outcome.states = 1;
  Reservation memory(runtime.memory());
  take_census(factored->from_start(problem, runtime, outcome.cost, memory), factored->factoring,
              request.most_farthest, runtime, outcome);
}

}  // namespace geodesic
