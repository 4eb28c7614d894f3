#pragma once

#include <vector>

#include "engine/factored/symbolic/distance_diagram.h"
#include "engine/model/problem.h"
#include "engine/model/request.h"

namespace geodesic {

// Saturation over decision diagrams. Often only one direction of the variable order is quick, so
// each function takes one, and its caller races both. They do nothing if the problem is too large
// to factor, unless the request names this method.
enum class Order { chosen, reversed };

void symbolic_solve(const Problem& problem, const Request& request, Order order, Runtime& runtime,
                    Outcome& outcome);
void symbolic_explore(const Problem& problem, const Request& request, Order order, Runtime& runtime,
                      Outcome& outcome);

// A problem's factoring with its variables in order.
struct Factored {
  Factoring factoring;
  VariableOrder order;
  Reservation memory;

  static std::optional<Factored> of(const Problem& problem, const Request& request, Order order,
                                    Runtime& runtime);

  // The moves from the start to each state, and from each state to `goal`.
  DistanceDiagram from_start(const Problem& problem, Runtime& runtime, Cost& cost,
                             Reservation& held) const;
  DistanceDiagram to_goal(const Valuation& goal, const Problem& problem, Runtime& runtime,
                          Cost& cost, Reservation& held) const;
};

}  // namespace geodesic
