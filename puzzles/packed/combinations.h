#pragma once

#include "engine/problem/problem.h"

namespace geodesic {

// Lists the states of a puzzle in which every combination of the variables' values is one.
inline StateLister every_combination(const Layout& layout) {
  return [layout](const StateVisitor& visit, Runtime&) {
    State state(layout.words());
    for (std::size_t variable = 0; variable < layout.variables() && visit(state);) {
      for (variable = 0; variable < layout.variables(); ++variable) {
        const std::uint32_t next = (layout.get(state, variable) + 1) % layout.range(variable);
        layout.set(state, variable, next);
        if (next != 0) break;
      }
    }
  };
}

}  // namespace geodesic
