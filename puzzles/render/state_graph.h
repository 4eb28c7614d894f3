#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "engine/problem/problem.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

// Every state that the start reaches, in breadth-first order, and every move. Unlike the engine's
// WholeGraph, it needs no list of the legal states, which may be many more or endless.
struct StateGraph {
  struct Size {
    std::size_t states, moves;
  };

  std::vector<State> states;
  std::vector<std::uint32_t> parents;  // on a shortest way from the start, which is state 0
  std::vector<std::pair<std::uint32_t, std::uint32_t>> moves;
  Reservation memory;
};

// Nothing if the graph is larger than `most`.
std::optional<StateGraph> reachable_graph(const Problem& problem, StateGraph::Size most,
                                          Runtime& runtime);

}  // namespace geodesic
