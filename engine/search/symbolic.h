#pragma once

#include <vector>

#include "engine/problem/problem.h"
#include "engine/problem/request.h"
#include "engine/search/portfolio.h"
#include "engine/symbolic/distance_diagram.h"

// Saturation (engine/symbolic) as attempts, one for each direction of the variable order. They
// refer to their arguments.

namespace geodesic {

std::vector<Attempt> symbolic_solvers(const Problem& problem, const Request& request);
std::vector<Attempt> symbolic_explorers(const Problem& problem, const Request& request);

// Attempts that factor the problem, order its variables one way or the other, and search.
using SymbolicSearch = std::function<void(Factoring, const VariableOrder&, Runtime&, Outcome&)>;
std::vector<Attempt> in_both_orders(const Problem& problem, const Request& request,
                                    const SymbolicSearch& search);

// As find_distances(), for the moves from each state to `goal`.
DistanceDiagram distances_to(const Valuation& goal, const Problem& problem,
                             const Factoring& factoring, const VariableOrder& order,
                             Runtime& runtime, Cost& cost, Reservation& memory);

}  // namespace geodesic
